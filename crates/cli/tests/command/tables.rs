//! Tables of identities, and what must not be taken for an identity.

use base64ct::{Base64, Encoding};

use crate::extract::{EXTRACT, FROM_LIST, table};
use crate::support::Folder;

#[test]
fn a_column_is_read_however_the_table_was_saved() {
    let folder = Folder::with_samples();
    let expected = table(&["sensor-17", "Z\u{FC}rich hall 2|2027", "CN=pump,O=plant"]);
    assert_eq!(
        folder.run(&format!("{EXTRACT} --identities devices.csv --column device")).ok(),
        expected
    );
    let clean =
        "place¦Device\nhall¦sensor-17\n¦Z\u{FC}rich hall 2|2027\n\"a\nb\"¦\"CN=pump,O=plant\"\n";
    for untidy in [
        clean.to_owned(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{FEFF}{}", clean.trim()),
        format!("Our fleet¦\n\n{clean}¦\n\n"),
        format!("{clean}\u{FEFF}place¦Device\n"),
        clean.replace("sensor-17", " sensor-17\u{A0}"),
    ] {
        for delimiter in [",", ";", "\t"] {
            let file = untidy.replace('¦', delimiter);
            let outcome = folder.pipe(file.as_bytes(), &format!("{FROM_LIST} --column device"));
            assert_eq!(outcome.ok(), expected, "{file:?}");
        }
    }
    let grouped = b"Details,,Values\ndevice,place,cost\na,b,1\n";
    assert_eq!(folder.pipe(grouped, &format!("{FROM_LIST} --column device")).ok(), table(&["a"]));
    let single = folder.pipe(b"device\na\n", &format!("{FROM_LIST} --column device"));
    assert_eq!(single.ok(), table(&["a"]));
}

#[test]
fn a_doubtful_table_issues_no_key() {
    let folder = Folder::with_samples();
    for (contents, message) in [
        ("name,place\na,b\n", "no heading that matches --column; its first line is \"name,place\""),
        ("a\ndevice\nb\n", "no heading that matches"),
        ("device,Device\na,b\n", "several of its headings"),
        ("device,place\n", "no rows"),
        ("device,place\na,b\n\nc,d,e\n", "line 4: the heading has 2 cells, but this row 3"),
        ("device,place\na,b\n,c\n", "line 3: an identity is empty"),
        ("device,place\na,b\nplace,device\n", "line 3: it may be another heading"),
        ("device,cost\na,1\nTotal,1\n", "line 3: it may be a total"),
        ("device,place\n#N/A,b\n", "line 2: "),
        ("place,device\nb,\"a\nc,d\n", "invisible character"),
        ("device,note\na,\"5 inch\nb,c\nd,e\n", "line 2: a quote may be left open"),
        ("device,note,place\na,\"5 inch,x\nb,\"7 inch,y\n", "line 2: a quote may be left open"),
        ("device,place\na,b\na,c\n", "given twice"),
    ] {
        let outcome = folder.pipe(contents.as_bytes(), &format!("{FROM_LIST} --column device"));
        assert_eq!(outcome.trouble(message), "");
    }
    assert!(!folder.path("keys").exists());
}

#[test]
fn a_heading_or_a_row_is_not_taken_for_a_name() {
    let folder = Folder::with_samples();
    for (name, contents, message) in [
        ("list.csv", "pumps\nvalves\n", "may be a heading"),
        ("list.txt", "Serial Number\nalice\n", "may be a heading"),
        ("list.txt", "DeviceID\nalice\n", "may be a heading"),
        ("list.txt", "Ger\u{E4}t\npump-1\npump-2\n", "may be a heading"),
        ("list.txt", "Pumpe\npump-a\npump-b\n", "may be a heading"),
        ("list.txt", "sensor_id\nsensor-17\n", "may be a heading"),
        ("list.txt", "MAC\n00:11:22:33:44:55\n", "may be a heading"),
        ("list.txt", "IPv4\n10.0.0.1\n10.0.0.2\n", "may be a heading"),
        ("list.txt", "device owner site\ns1 bob a\n", "may be a heading"),
        ("list.txt", "name,place\npump,hall\n", "several columns"),
        ("list.txt", "pump;hall\nvalve;yard\n", "several columns"),
        ("list.txt", "pump   hall\nvalve  yard\n", "several columns"),
        ("list.txt", "|pump|hall|\n", "several columns"),
    ] {
        folder.write(name, contents);
        let extract = format!("{EXTRACT} --identities {name}");
        assert_eq!(folder.run(&extract).trouble(message), "");
        if name == "list.txt" {
            folder.pipe(contents.as_bytes(), FROM_LIST).trouble(message);
        }
        assert!(!folder.path("keys").exists());

        let lines: Vec<_> = contents.lines().collect();
        assert_eq!(folder.run(&format!("{extract} --literal")).ok(), table(&lines));
        std::fs::remove_dir_all(folder.path("keys")).unwrap();
    }
}

#[test]
fn a_files_name_is_not_taken_for_an_identity() {
    let folder = Folder::with_samples();
    for name in ["devices.txt", "message.bin", "missing.csv", "-"] {
        assert_eq!(folder.run_with(EXTRACT, name).trouble("put --identities before it"), "");
    }
    folder.run_with(EXTRACT, "pump\nvalve").trouble("may be a list or a row");
    assert!(!folder.path("keys").exists());
    let literal = folder.run(&format!("{EXTRACT} --literal devices.txt"));
    assert_eq!(literal.ok(), table(&["devices.txt"]));
    for _ in 0..2 {
        folder.run("ibs extract -k fleet.key -o pump pump").ok();
    }
}

#[test]
fn a_key_is_neither_taken_for_an_identity_nor_printed() {
    let folder = Folder::with_samples();
    let digits = folder.digits("alice.key");
    for (text, secret) in [
        (digits.clone(), digits.clone()),
        (format!("{}\n{}", &digits[..60], &digits[60..]), digits.clone()),
        (format!("# {digits}"), digits.clone()),
        (folder.text("alice.pub"), folder.digits("alice.pub")),
        [(); 2].map(|()| Base64::encode_string(&folder.payload("alice.key"))).into(),
    ] {
        folder.pipe(text.as_bytes(), FROM_LIST).hides(&secret).trouble("looks like a key");
        folder.run_with(EXTRACT, &text).hides(&secret).trouble("looks like a key");
        for table in [text.clone(), format!("device\n{text}")] {
            let outcome = folder.pipe(table.as_bytes(), &format!("{FROM_LIST} --column device"));
            outcome.hides(&secret).trouble("looks like a key");
        }
    }
    let base64 = Base64::encode_string(&folder.payload("alice.key"));
    for (text, width, gap) in [(&digits, 32, "\n"), (&digits, 2, " "), (&base64, 20, "\r\n")] {
        let pieces: Vec<_> = text.as_bytes().chunks(width).map(String::from_utf8_lossy).collect();
        let wrapped = pieces.join(gap);
        folder
            .pipe(wrapped.as_bytes(), FROM_LIST)
            .hides(&wrapped[..20])
            .trouble("looks like a key");
        folder.run_with(EXTRACT, &wrapped).hides(&wrapped[..20]).trouble("looks like a key");
    }
    let both = "--identities passphrase.txt --passphrase-file passphrase.txt";
    folder.run(&format!("{EXTRACT} {both}")).hides("correct horse").trouble("its passphrase");
    assert!(!folder.path("keys").exists());

    let fingerprint = folder.pipe(digits.as_bytes(), &format!("{FROM_LIST} --literal"));
    assert_eq!(fingerprint.ok(), table(&[digits]));
}
