"""def test_lamp_9(): ..."""

import pytest

BURNS = pytest.mark.requirement("LAMP-1")
pytestmark = [pytest.mark.xfail(reason="why")]


@BURNS
class TestWick:
    @pytest.mark.parametrize("a", [pytest.param(1, id="LAMP-2", marks=BURNS)], ids=["LAMP-3"])
    async def test_lamp_8(self, a):  # LAMP-7
        pytest.skip("why")
