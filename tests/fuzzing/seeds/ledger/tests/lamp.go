func TestLAMP_1Burns(t *testing.T) {
	t.Run("LAMP-8 dry", func(t *testing.T) { t.Skip(`why`, '"') })
	for _, c := range []row{{name: "LAMP-2"}} { t.Run(c.name, check) }
}
