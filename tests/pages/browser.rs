//! The pages in headless Chromium.

use crate::program::Scratch;
use crate::{GAMES, MARKUP, export, worksheet};
use std::process::Command;

const FIVE_FRAMES: &str = "new nim 4 2 3 4 5 6 first=me\ntake 1 1 0 0\ntake 1 0 0 0";

/// Opens `page.html` of the scratch folder, and returns what Chromium prints.
fn chromium(scratch: &Scratch, action: &str) -> String {
    let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
    let output = Command::new("chromium")
        .args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"])
        .args(["--disable-background-networking", "--disable-component-update"])
        .args(is_root.then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", scratch.path("profile").display()))
        .arg(action)
        .arg(scratch.path("page.html"))
        .output()
        .expect("chromium should be on PATH");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Runs the function body `driver` on each page, and joins the results with `|`. The pages are in
/// frames of a phone's width, because Chromium's own window cannot be that narrow.
fn drive(pages: &[String], driver: &str) -> String {
    let watch = "<head><script>faults = [];
        addEventListener('securitypolicyviolation', (event) => faults.push(event.blockedURI));
        addEventListener('error', (event) => faults.push(event.type), true);</script>";
    let frames: String = pages
        .iter()
        .map(|page| page.replacen("<head>", watch, 1).replace('&', "&amp;").replace('"', "&quot;"))
        .map(|page| format!("<iframe width=390 height=844 srcdoc=\"{page}\"></iframe>"))
        .collect();
    let script = format!(
        "const drive = (window, document) => {{ {driver} }};
        onload = () => document.body.textContent = [...document.querySelectorAll('iframe')]
            .map((frame) => drive(frame.contentWindow, frame.contentDocument)).join('|');"
    );
    let scratch = Scratch::new();
    scratch.write("page.html", format!("<meta charset=utf-8><script>{script}</script><body>{frames}"));
    let dom = chromium(&scratch, "--dump-dom");
    dom.split_once("<body>").unwrap().1.split("</body>").next().unwrap().to_owned()
}

#[test]
#[ignore = "needs chromium"]
fn keys_buttons_and_the_move_list_step_through_the_game() {
    let driver = "
        const shown = () => [...document.querySelectorAll('.frame')]
            .flatMap((frame, ply) => frame.offsetHeight ? [ply] : []).join('+');
        const press = (key) => (document.dispatchEvent(new KeyboardEvent('keydown', { key })), shown());
        const click = (selector) => (document.querySelector(selector).click(), shown());
        return ['ArrowLeft', 'ArrowRight', 'End', 'ArrowRight', 'ArrowLeft', 'Home'].map(press) + ' '
            + ['#next', '#last', '#previous', '#first', '#moves li:nth-child(3) button'].map(click);";
    assert_eq!(drive(&[export(FIVE_FRAMES, "game.html")], driver), "0,1,4,4,3,0 1,4,3,0,2");
}

#[test]
#[ignore = "needs chromium"]
fn pages_fit_a_phone_and_request_nothing() {
    let mut pages: Vec<String> = GAMES
        .iter()
        .map(|(game, first_move, _)| format!("new {game} first=me\n{first_move}"))
        .chain([format!("new nim 2 1 999999999999999999 5 first=me\nsay {}", "long".repeat(50))])
        .map(|script| export(&script, "game.html"))
        .collect();
    pages.push(worksheet(&["--seed", "1"]));
    let driver = "
        const root = document.documentElement;
        let overflow = 0;
        for (let ply = 0; ply < 3; ply++) {
            overflow += root.scrollWidth - root.clientWidth;
            document.querySelector('#next')?.click();
        }
        const requests = window.performance.getEntriesByType('resource').length;
        return `overflow ${overflow}, requests ${requests}, faults [${window.faults}]`;";
    assert_eq!(drive(&pages, driver), vec!["overflow 0, requests 0, faults []"; pages.len()].join("|"));
}

#[test]
#[ignore = "needs chromium"]
fn a_remark_is_shown_as_it_was_typed() {
    let page = export(&format!("new ttt\nsay {MARKUP}"), "game.html");
    let shown = drive(&[page], "return document.querySelector('.remark').textContent;");
    assert_eq!(shown.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"), MARKUP);
}

#[test]
#[ignore = "needs chromium"]
fn pictures_are_well_formed_xml() {
    let pictures = GAMES.map(|(game, mv, _)| export(&format!("new {game} first=me\n{mv}"), "game.svg"));
    let driver = format!(
        "return {}.map((svg) => new DOMParser().parseFromString(svg, 'image/svg+xml'))
            .map((xml) => xml.querySelector('parsererror')?.textContent ?? xml.documentElement.localName);",
        serde_json::to_string(&pictures).unwrap()
    );
    assert_eq!(drive(&[String::new()], &driver), "svg,svg,svg,svg");
}

#[test]
#[ignore = "needs chromium"]
fn the_answer_key_starts_on_its_own_page() {
    let printed_pages = |page: &str| {
        let scratch = Scratch::new();
        scratch.write("page.html", page);
        chromium(&scratch, &format!("--print-to-pdf={}", scratch.path("page.pdf").display()));
        let pdf = std::fs::read(scratch.path("page.pdf")).unwrap();
        String::from_utf8_lossy(&pdf).matches("/Type /Page\n").count()
    };
    let page = worksheet(&["--count", "1", "--difficulty", "easy", "--seed", "1"]);
    assert_eq!(printed_pages(&page), 2);
    assert_eq!(printed_pages(&page.replace("break-before: page", "")), 1, "both would fit on one page");
}
