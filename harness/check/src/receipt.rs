/// Proof that a check ran to its end, and how it ended.
#[derive(Debug, PartialEq, Eq)]
pub struct Receipt {
    /// What went wrong; `None` for a pass.
    pub failure: Option<String>,
}

impl Receipt {
    pub(crate) fn encode(&self, token: &str) -> String {
        match &self.failure {
            None => format!("{token} passed"),
            Some(message) => format!("{token} failed\n{message}"),
        }
    }

    /// Reads a receipt, unless it is incomplete or does not carry `token`.
    pub fn decode(text: &str, token: &str) -> Option<Self> {
        let failure = match text.strip_prefix(token)? {
            " passed" => None,
            rest => Some(rest.strip_prefix(" failed\n")?.to_owned()),
        };
        Some(Self { failure })
    }
}

#[cfg(test)]
mod tests {
    use super::Receipt;

    #[test]
    fn a_receipt_is_read_only_with_its_own_token() {
        for failure in [None, Some("two\nlines".to_owned())] {
            let receipt = Receipt { failure };
            let text = receipt.encode("1234");
            assert_eq!(Receipt::decode(&text, "9999"), None);
            assert_eq!(Receipt::decode(&text, "1234"), Some(receipt));
        }
    }
}
