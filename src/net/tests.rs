use super::*;
use crate::{modes::ROOM_MODES, tests::Refused};

#[test]
fn an_address_is_read_as_people_type_and_paste_it() {
    for (typed, address, room) in [
        ("http://127.0.0.1:8640", "http://127.0.0.1:8640", None),
        (" localhost:80/ ", "http://localhost:80", None),
        ("WSS://boo.example", "https://boo.example", None),
        ("ws://[::1]:9", "http://[::1]:9", None),
        ("[::1]", "http://[::1]", None),
        (
            "https://a.example/boo/index.html?x=1&room=ab-c#top",
            "https://a.example/boo",
            Some("AB-C"),
        ),
    ] {
        let (found, code) = Address::parse(typed).unwrap();
        assert_eq!(found.to_string(), address);
        assert_eq!(code.map(|code| code.to_string()).as_deref(), room);
    }
    for (typed, words) in [
        ("", "no host"),
        (":8640", "no host"),
        ("ftp://a", "does not speak"),
        ("a:99999", "no port"),
        ("a:", "no port"),
        ("[::1", "no host"),
        ("me@a", "cannot hold '@'"),
        ("a b", "cannot hold ' '"),
        ("a/?room=%20", "code"),
        (&"a".repeat(201), "200 characters"),
    ] {
        let error = Address::parse(typed).refusal();
        assert!(error.contains(words), "{typed}: {error}");
    }
}

#[test]
fn a_link_leads_back_to_its_room_and_a_secure_page_to_a_secure_socket() {
    let (server, _) = Address::parse("https://a.example/boo/").unwrap();
    for seed in 0..200 {
        let code = RoomCode::from_seed(seed);
        let mode = ROOM_MODES[seed as usize % ROOM_MODES.len()];
        let link = server.link_to(&code, mode);
        assert_eq!(
            Address::mode_in_link(&link).unwrap().unwrap().name,
            mode.name
        );
        assert_eq!(
            Address::parse(&link).ok(),
            Some((server.clone(), Some(code.clone())))
        );
        let socket = server.room_socket(&code);
        assert!(
            socket.starts_with("wss://a.example/boo/ws/room?")
                && socket.ends_with(&format!("&room={code}"))
        );
    }
}

#[test]
fn a_message_with_anything_after_it_is_refused() {
    let mut bytes = encode(&ToRoom::Ready(true));
    assert_eq!(decode(&bytes).ok(), Some(ToRoom::Ready(true)));
    bytes.push(0);
    assert!(decode::<ToRoom>(&bytes).refusal().contains("same release"));
}
