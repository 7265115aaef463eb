//! File names for tables and documents. No name from a user or an archive becomes a path in any other way.

use crate::base::text::short_hash;

/// The name of a table's folder: the table's own where that is safe, cut short with a checksum if it is long.
pub fn table_key(name: &str) -> String {
    const LONGEST: usize = 120;
    const CHECKSUM: usize = "~01234567".len();
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "()[],.-_~".contains(c);
    if !name.starts_with(|c: char| c.is_ascii_lowercase()) || !name.chars().all(is_safe) {
        return escaped(name);
    }
    if name.len() > LONGEST {
        return format!("{}~{:08x}", &name[..LONGEST - CHECKSUM], crc32fast::hash(name.as_bytes()));
    }
    name.into()
}

/// A file name for any text, the same on every system: a readable hint, and a hash that tells texts apart.
pub fn escaped(text: &str) -> String {
    const HINT: usize = 40;
    let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '_' };
    let hint: String = text.chars().take(HINT).map(plain).collect();
    format!("{hint}~{}", short_hash(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leaves_its_folder_or_shares_a_file() {
        let names = ["", ".", "..", "../up", "/root", "a/b", "a_b", "A/b", "a\\b", "a\0", "c:", "é", ".new-welter"];
        let mut keys = names.map(table_key).to_vec();
        assert!(keys.iter().all(|key| key.chars().all(|c| c.is_ascii_alphanumeric() || "_~".contains(c))));
        keys.sort();
        keys.dedup();
        assert_eq!(keys.len(), names.len());
        assert_eq!(table_key("lattice([[2,-1]],[[0,0]])"), "lattice([[2,-1]],[[0,0]])");
    }
}
