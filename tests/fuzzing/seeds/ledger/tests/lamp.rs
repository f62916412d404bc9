#[cfg(test)]
mod lamp_2 {
    #[test]
    #[ignore = "LAMP-9"]
    fn lamp_8<'a>() { let a = r#"" "#; let b = '"'; }
}
