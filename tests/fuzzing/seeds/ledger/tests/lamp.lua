--[[ it("LAMP-9") ]]
function test_lamp_8() end
describe("LAMP-1", function() it("burns", function() end) end)
