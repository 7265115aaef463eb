//! The texts that a defined game is made from, as they are stored.

use serde::{Deserialize, Serialize};

use crate::expr::argument::Argument;

/// A definition as it is stored. It may come from anywhere, so opening it checks everything again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DefinitionTexts {
    /// Each `define` command, with the places in this list of the earlier ones that it borrows from. The last is the game.
    pub commands: Vec<(String, Vec<u32>)>,
}

/// All that is needed to make a defined game again, whatever has become of its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Recipe {
    /// The definition.
    pub texts: DefinitionTexts,
    /// The values of its parameters.
    #[serde(with = "as_numbers")]
    pub arguments: Vec<Argument>,
}

/// Arguments are stored as one list of numbers, in which two that no parameter can be mark the other kinds.
mod as_numbers {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::expr::argument::Argument;

    const ANY: i64 = i64::MIN;
    /// The length of the list follows, and then its items.
    const LIST: i64 = i64::MIN + 1;

    pub fn serialize<S: Serializer>(arguments: &[Argument], serializer: S) -> Result<S::Ok, S::Error> {
        let numbers = |argument: &Argument| match argument {
            Argument::Number(number) => vec![*number],
            Argument::List(items) => [&[LIST, items.len() as i64][..], items].concat(),
            Argument::Any => vec![ANY],
        };
        arguments.iter().flat_map(numbers).collect::<Vec<i64>>().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Argument>, D::Error> {
        let (mut numbers, mut arguments) = (Vec::<i64>::deserialize(deserializer)?.into_iter(), Vec::new());
        while let Some(number) = numbers.next() {
            arguments.push(match number {
                ANY => Argument::Any,
                LIST => {
                    let length = numbers.next().and_then(|length| usize::try_from(length).ok());
                    let length = length.filter(|&length| length <= numbers.len());
                    let length = length.ok_or_else(|| D::Error::custom("a list of arguments is cut short"))?;
                    Argument::List(numbers.by_ref().take(length).collect())
                }
                number => Argument::Number(number),
            });
        }
        Ok(arguments)
    }
}
