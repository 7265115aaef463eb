//! Blocks, keys and names as the store writes them.

use grundydb::internals::block::{BLOCK_LEN, Block};
use grundydb::internals::codec::{MOBIUS, MOST_ZEROS, PLAIN, Packed, ZEROS};
use grundydb::internals::nimber::Nimber;
use grundydb::internals::space::key::{decode, encode};
use grundydb::internals::table_key;

#[test]
fn each_filter_is_chosen_where_it_helps_and_loses_nothing() {
    let check = |filter: u8, value: fn(u32) -> Nimber| {
        let block = Block::from_values(&(0..BLOCK_LEN as u32).map(value).collect::<Vec<_>>());
        let packed = Packed::new(0, block.clone());
        assert_eq!(packed.bytes[0], filter);
        assert!(packed.unpack() == Some(block));
    };
    check(ZEROS, |_| 1);
    check(ZEROS, |rank| Nimber::from(rank % 257 != 0));
    check(PLAIN, |rank| Nimber::from(rank % 251 != 0));
    check(PLAIN, |rank| rank.wrapping_mul(rank).wrapping_mul(0x9e37_79b9) >> 25);
    check(MOBIUS, |rank| (rank & rank >> 3).count_ones() % 2 + 2 * (rank % 2));
    check(MOBIUS, |_| 0);
}

#[test]
fn a_list_of_zeros_gives_the_bytes_of_its_block() {
    for count in [0, 1, MOST_ZEROS, MOST_ZEROS + 1] {
        let places = || (0..count).map(|zero| 201 * zero + 7);
        let ranks = Vec::from_iter(places().map(|place| (3 * BLOCK_LEN + place) as u64));
        assert_eq!(Packed::of_zeros(3, &ranks), Packed::new(3, Block::ones_but(BLOCK_LEN, places())));
    }
}

#[test]
fn keys_give_their_numbers_back_and_keep_their_order() {
    let numbers = [0, 247, 248, 255, 256, 1 << 40, u64::MAX];
    assert_eq!(decode(&encode(numbers)).unwrap(), numbers);
    assert!(numbers.map(|number| encode([number, 7])).is_sorted());
    assert_eq!(decode(&encode([256])[..2]), None);
}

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
