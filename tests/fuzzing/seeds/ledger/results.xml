<?xml version="1.0" encoding="utf-8"?>
<testsuites><testsuite name="LAMP-2 wicks" tests="3">
  <testcase classname="tests.test_lamp" name="test_an_hour_burns_one_measure[a-1]">
    <properties><property name="requirement" value="LAMP-1, CF-001"/></properties>
  </testcase>
  <testcase classname="Lamp" name="lamp_1 &amp; oil" status="run"><failure message="&#27;no"><![CDATA[x]]></failure></testcase>
  <testcase name="test_oil_never_goes_below_zero"><skipped/></testcase>
</testsuite></testsuites>
