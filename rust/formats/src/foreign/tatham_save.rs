//! A game saved by Simon Tatham's Mines: lines of `KEY:length:value`. Only its board is read.

use penrose_mines::{Error, Result, ensure};

use crate::text::{is_invisible, number};

pub fn begins(text: &str) -> bool {
    text.trim_start_matches(is_invisible)
        .starts_with("SAVEFILE:")
}

pub fn game_id<'t>(lines: impl Iterator<Item = &'t str> + Clone) -> Result<String> {
    let value_of = |key: &str| {
        let mut records = lines.clone().filter_map(|line| {
            let (name, record) = line.trim().split_once(':')?;
            (name.trim_end() == key).then_some(record)
        });
        let record = records.next().and_then(|record| record.split_once(':'));
        ensure!(
            records.next().is_none(),
            "this save of Mines has {key} twice"
        );
        match record {
            Some((length, value)) if number(length) == Some(value.len()) => Ok(value),
            _ => Err(Error::Invalid(format!(
                "this save of Mines is damaged: its {key} is missing or has the wrong length"
            ))),
        }
    };
    let game: String = value_of("GAME")?.chars().take(24).collect();
    ensure!(
        game == "Mines",
        "this is a save of Simon Tatham's {game:?}, not of Mines"
    );
    Ok(format!("{}:{}", value_of("CPARAMS")?, value_of("DESC")?))
}
