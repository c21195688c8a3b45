/// Proof that a check ran to its end, and how it ended.
#[derive(Debug, PartialEq, Eq)]
pub struct Receipt {
    /// What went wrong; `None` for a pass.
    pub failure: Option<String>,
}

impl Receipt {
    /// `tokens` is a word for a pass and a word for a failure, so that the receipt of a failure
    /// cannot be rewritten into that of a pass.
    pub(crate) fn encode(&self, tokens: &str) -> String {
        let (passed, failed) = tokens.split_once(' ').expect("the runner sends two tokens");
        self.failure.as_ref().map_or(passed.to_owned(), |message| format!("{failed}{message}"))
    }

    /// Reads a receipt, unless it carries neither of `tokens`.
    pub fn decode(text: &str, tokens: &str) -> Option<Self> {
        let (passed, failed) = tokens.split_once(' ')?;
        let failure =
            if text == passed { None } else { Some(text.strip_prefix(failed)?.to_owned()) };
        Some(Self { failure })
    }
}

#[cfg(test)]
mod tests {
    use super::Receipt;

    #[test]
    fn a_receipt_is_read_only_with_its_own_tokens() {
        for failure in [None, Some("two\nlines".to_owned())] {
            let receipt = Receipt { failure };
            let text = receipt.encode("12 34");
            assert_eq!(Receipt::decode(&text, "56 78"), None);
            assert_eq!(text.contains("12"), receipt.failure.is_none());
            assert_eq!(Receipt::decode(&text, "12 34"), Some(receipt));
        }
    }
}
