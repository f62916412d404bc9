=begin
it "LAMP-9"
=end
describe "LAMP-1" do
  xit 'LAMP-8' do end
  def test_lamp_2; end
end
