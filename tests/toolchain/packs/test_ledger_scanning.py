"""Finding the tests that name an id, in the source of each language."""

import pytest

from lorewright.api import FileTree
from lorewright.packs.ledger.ids import Families
from lorewright.packs.ledger.scanning import files_of_tests, scan

FAMILIES = Families(["X-1", "NX-1", "REQ-W13-1"])


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("X-4 opens", "X-4"),
        ("test_x_4_x_5_opens", "X-4 X-5"),
        ("TestX_4Opens", "X-4"),
        ("tests::x_46", "X-46"),
        ("opens[X-4]", "X-4"),
        ("(X-4, X-5).", "X-4 X-5"),
        ("X-5-X-8", "X-5 X-8"),
        ("TestNX_4", "NX-4"),
        ("req_w13_7", "REQ-W13-7"),
        ("cf_001", "CF-001"),
        ("X-04", "X-04"),
        ("box_4 OX-4 éx_4 X4 X-4a X-4.1 OTHER-X-4 X- 4", ""),
    ],
    ids=range(12),
)
def test_an_id_is_found_only_whole(name, ids):
    assert [each.id for each in FAMILIES.in_name(name)] == ids.split()
    assert FAMILIES.may_be_in(name)


# In each, `X-0` is wherever an id is no evidence. A test that is switched off is shown with `!`.
SOURCES = {
    "test_a.py": (
        '''"""def test_x_0(): ..."""
import pytest
from pytest import mark
NOTE = "# not a comment \'\'\' X-0"
SECOND = pytest.mark.requirement("X-2")
ROWS = [pytest.param(1, marks=pytest.mark.requirement("X-3")), pytest.param(2, marks=mark.skip)]
UNUSED = pytest.mark.requirement("X-0")
# @pytest.mark.requirement("X-0")
@pytest.mark.requirement(
    "X-1",  # "X-0"
    'REQ-W13-1',
)
@pytest.mark.parametrize("a", ["X-0", pytest.param(1, marks=pytest.mark.xfail)])
async def test_marked(a):
    """X-0"""
    @pytest.mark.requirement("X-0")
    def test_inner_x_0(): ...
    assert has_requirement("X-0")
@SECOND
@pytest.mark.parametrize("a", ROWS)
def test_named_marks(a): ...
@mark.requirement("X-4")
class TestSuite:
    def test_one(self): ...
    @pytest.mark.skip
    def test_two(self): ...
    def helper_x_0(self): ...
class Helper:
    def test_x_0(self): ...
@unittest.skip("why")
class Old(unittest.TestCase):
    def test_x_5(self): ...
class TestLate:
    def test_x_6(self): ...
    pytestmark = [pytest.mark.xfail(reason="why")]
def test_x_7(a: dict[str, int] = dict()) -> None:
    """Why."""
    pytest.skip("why")
@pytest.mark.xfail(IS_OLD, reason="why")
def test_x_8():
    if IS_OLD:
        pytest.skip("why")
@pytest.mark.requirement("X-0")
def helper(): ...
''',
        "test_marked X-1 REQ-W13-1; test_named_marks X-2 X-3; TestSuite::test_one X-4;"
        " !TestSuite::test_two X-4; !Old::test_x_5 X-5; !TestLate::test_x_6 X-6; !test_x_7 X-7;"
        " test_x_8 X-8",
    ),
    "test_aliases.py": (
        """req = pytest.mark.requirement
other = game.requirement
ROWS = [pytest.param(Row(id="X-0"), id="X-2 opens")]
@req("X-1")
@other("X-0")
def test_alias(): ...
@pytest.mark.parametrize("a", ROWS)
def test_rows(a): ...
@pytest.mark.parametrize("a", ["X-0", Row(ids=["X-0"])], ids=["X-3",  # X-0
    "x-0"])
def test_ids(a): ...
class TestX_4:
    def test_a(self): ...
class HelperX_0:
    def test_a(self): ...
""",
        "test_alias X-1; test_rows X-2; test_ids X-3; TestX_4::test_a X-4",
    ),
    "test_b.py": (
        'def test_a(): ...\npytestmark = pytest.mark.requirement("X-1")\ndef test_b(): ...',
        "test_a X-1; test_b X-1",
    ),
    "a.test.ts": (
        """// test("X-0", () => {})
/* it("X-0", () => {}) */
const text = `test("X-0", () => {})`, quotes = /["'`]/;
describe("X-1 doors", () => {
  it('opens', () => { expect(quotes.test("X-0")).toBe(false) });
  it.skip("jams", () => {});
});
describe("X-0 is empty", () => {});
describe.skip(Door.name, () => { test("X-2", () => {}) });
test.each([[1], ["X-0"]])(`X_3 row %i`, (n) => {});
test.todo("X-4");
xit("X-5", () => {});
it("X-6");
test("X-7", { skip: true }, () => {});
test.describe("page", () => { test.concurrent(
  "X-8", async () => { await test.step("X-0", () => {}) }) });
""",
        "X-1 doors > opens X-1; !X-1 doors > jams X-1; !X-2 X-2; X_3 row %i X-3; !X-4 X-4;"
        " !X-5 X-5; !X-6 X-6; !X-7 X-7; page > X-8 X-8",
    ),
    "a_test.go": (
        """package a
// func TestX_0(t *testing.T) {}
const text = `
func TestX_0(t *testing.T) {}`
func TestX_1Opens(t *testing.T) { t.Log("X-0", '"') }
func helperX_0(t *testing.T) { t.Run("X-0", nil) }
func TestAll(t *testing.T) {
    t.Run("X-2 shuts", func(t *testing.T) {})
    t.Run("X-3", func(t *testing.T) { t.Skip("why") })
    for _, c := range []row{{name: "X-4", want: "X-0"}} { t.Run(c.name, check) }
}
func TestX_5(t *testing.T) { t.Skip() }
""",
        "TestX_1Opens X-1; TestAll/X-2 shuts X-2; !TestAll/X-3 X-3; TestAll/X-4 X-4; !TestX_5 X-5",
    ),
    "lib.rs": (
        """fn x_0<'a>(a: &'a str) -> char { '"' }
#[cfg(test)]
mod tests {
    const TEXT: &str = r#"" #[test] fn x_0() {}"#;
    #[test] fn x_1_opens() { x_0("") }
    #[ignore = "slow"] #[test] fn x_2() {}
    #[tokio::test(flavor = "multi_thread")]
    pub(crate) async fn x_3() {}
    // #[test]
    fn x_0_helper() {}
}
""",
        "x_1_opens X-1; !x_2 X-2; x_3 X-3",
    ),
    "DoorTests.cs": (
        """[TestFixture] public class DoorTests {
    const string Path = @"C:\\";
    [Test, Description("X-0")] public void X_1_Opens() { Check_X_0(); }
    [TestCase(1, TestName = "X-2 shuts")] public int Shuts(int a) => Help(a);
    [Ignore("why")] [Test] public void X_3() {}
    [Fact(Skip = "why")] public async Task<int> X_4() {}
    [Test] public void X_5() { Assert.Ignore(); }
    [SetUp] public void X_0() {}
}
[Ignore("why")] class Old { [Test] public void X_6() {} }
class New { [UnityTest] public IEnumerator X_7() {} }
""",
        "X_1_Opens X-1; Shuts X-2; !X_3 X-3; !X_4 X-4; !X_5 X-5; !X_6 X-6; X_7 X-7",
    ),
    "DoorTest.kt": (
        """class DoorTest {
    val door = x_0()
    @Test @DisplayName("X-1") fun opens() {}
    @Test fun `X-2 shuts`() {}
    @Disabled @Test fun testX_3() {}
}
""",
        "opens X-1; X-2 shuts X-2; !testX_3 X-3",
    ),
    "door_test.cpp": (
        'TEST(Door, X_1) {}\nTEST_F(Door, DISABLED_X_2) {}\nTEST_CASE("X-3") {}\n// TEST(A, X_0)',
        "X_1 X-1; !DISABLED_X_2 X-2; X-3 X-3",
    ),
    "test_door.gd": ("# func test_x_0():\nfunc test_x_1():\n\tpass", "test_x_1 X-1"),
    "door_spec.rb": ('# it "X-0"\nit "X-1" do\nend\nxit "X-2" do\nend', "X-1 X-1; !X-2 X-2"),
    "door_spec.lua": ('--[[\nit("X-0", f)\n]]\nit("X-1", function() end)', "X-1 X-1"),
}


def found(folder, name, data):
    tests = scan(FileTree(folder.write(name, data).root), [name], FAMILIES)
    return "; ".join(
        " ".join(["!" * test.is_off + test.name, *(each.id for each in test.mentions)])
        for test in tests
    )


@pytest.mark.parametrize("name", SOURCES)
def test_only_tests_are_found_however_the_file_was_saved(folder, name):
    text, expected = SOURCES[name]
    for data in (
        text.encode(),
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.replace("\n", "\r").encode("utf-16"),
        f"{text}\n'\xe9'".encode("latin-1"),
    ):
        assert found(folder, name, data) == expected


@pytest.mark.parametrize("name", SOURCES)
def test_a_file_that_is_half_written_gives_no_more_than_the_whole(folder, name):
    text, expected = SOURCES[name]
    for end in range(0, len(text), 23):
        assert found(folder, name, text[:end]).count(";") <= expected.count(";")


def test_by_default_tests_are_files_that_are_named_or_placed_as_tests(folder):
    tests = "Game.Tests/Door.cs a/b_test.go src/a.spec.tsx src/lib.rs test_a.py tests/any.py"
    others = "src/contest.py src/latest.js tests/notes.md node_modules/a.test.js vendor/a_test.go"
    folder.write_all(dict.fromkeys(f"{tests} {others}".split(), ""))
    assert files_of_tests(FileTree(folder.root), None) == tests.split()
