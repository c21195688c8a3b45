//! The `#[check]` attribute. It only wraps a function's body, which needs no parser, and so a
//! learner's first build does not wait for one.

use proc_macro::{Delimiter, Group, TokenStream, TokenTree};

/// Makes a function a `#[test]` that also tells `cargo xtask check` how it ended.
#[proc_macro_attribute]
pub fn check(_arguments: TokenStream, function: TokenStream) -> TokenStream {
    let mut signature: Vec<TokenTree> = function.into_iter().collect();
    let Some(body @ TokenTree::Group(_)) = signature.pop() else {
        return tokens(r##"compile_error!("#[check] belongs on a function");"##);
    };

    let mut closure = tokens("&||");
    closure.extend([body]);
    let mut call = tokens("::testkit::run_check");
    call.extend([group(Delimiter::Parenthesis, closure)]);

    let mut test = tokens("#[test]");
    test.extend(signature);
    test.extend([group(Delimiter::Brace, call)]);
    test
}

fn tokens(source: &str) -> TokenStream {
    source.parse().expect("the source is valid Rust")
}

fn group(delimiter: Delimiter, contents: TokenStream) -> TokenTree {
    Group::new(delimiter, contents).into()
}
