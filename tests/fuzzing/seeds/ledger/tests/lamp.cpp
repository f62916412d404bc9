TEST(Lamp_1, DISABLED_lamp_8) { } // LAMP-9
TEST_CASE("LAMP-2 dry", "[oil]") { SECTION("wick") { } }
