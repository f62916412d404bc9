[TestFixture, Category("LAMP-2")]
public class Lamp {
    [Fact(DisplayName = "LAMP-8 dry", Skip = @"a ""b""")] public async Task Lamp_1<T>() { }
}
