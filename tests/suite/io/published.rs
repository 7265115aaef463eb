//! Published files, read in place. `GRUNDYDB_DATA` names their folder.

use crate::common::Scratch;

fn best(file: &str) -> String {
    let data = std::env::var_os("GRUNDYDB_DATA").expect("GRUNDYDB_DATA names the folder of published data");
    let file = std::path::absolute(data).unwrap().join(file);
    Scratch::new().run(&format!("identify {file:?}")).ok().lines().nth(1).unwrap_or_default().into()
}

#[test]
#[ignore = "needs the published data"]
fn published_tables_and_shipped_games_are_identified() {
    for (file, start) in [
        ("A004481.txt", "wythoff,antidiagonals,0,values"),
        ("A004484.txt", "wythoff,row 3,0,values"),
        ("St000681.txt", "chomp,identity,0,values,137,137"),
        ("A229764.txt", "mark,identity,0,values"),
    ] {
        let best = best(file);
        assert!(best.starts_with(start), "{file}: {best}");
    }
}
