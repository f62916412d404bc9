class Lamp { @Test @Disabled @Tag("LAMP-2") fun `LAMP-8 is dry`() { val a = """b""" } }
