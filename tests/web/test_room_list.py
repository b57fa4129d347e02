"""Class lists as people really paste them, and the presets."""

import re
from pathlib import Path

import pytest

from tests.web.browsing import Visitor

THREE = ["Léa", "Tom", "Zoé"]

LISTS = {
    "one a line": ("Léa\nTom\nZoé", THREE),
    "blank rows, a byte order mark and Windows line ends": (
        "\ufeff\r\n Léa \r\n\r\nTom\u00a0\r\n;;\r\nZoé\r\n",
        THREE,
    ),
    "accents typed apart, and invisible marks": ("Le\u0301a\n\u200bTom\u202e\nZoé", THREE),
    "one line with commas": ("Léa, Tom et Zoé", THREE),
    "one row of a spreadsheet": ("Léa\tTom\tZoé", THREE),
    "several to a line": ("Léa, Tom, Zoé,\nMax, Eva, Ali,\nIan", [*THREE, "Max", "Eva", "Ali", "Ian"]),
    "whole names along a line": ("MARTIN Léa; DUPONT Tom; PETIT Zoé", THREE),
    "a label before a line": ("CE2 : Léa, Tom, Zoé", THREE),
    "numbering and bullets": ("1. Léa\n2) Tom\n3 - Zoé\n• Max\n05 Eva\n6.Ali", [*THREE, "Max", "Eva", "Ali"]),
    "numbering with tabs": ("1.\tLéa\n2.\tTom\n3.\tZoé", THREE),
    "NOM Prénom": (
        "MARTIN Léa\nDE LA TOUR Jean-Luc\nd’ARC Marie Lou\nMcDONALD Zoé",
        ["Léa", "Jean-Luc", "Marie Lou", "Zoé"],
    ),
    "Prénom NOM": ("Léa MARTIN\nTom LE GOFF\nZoé de VILLE", THREE),
    "all in capitals": ("MARTIN LÉA\nLE GOFF TOM\nPETIT ZOÉ", THREE),
    "first name, then surname": ("Léa Martin\nTom van der Berg\nZoé Petit", THREE),
    "surname, comma, first name": ("Martin, Léa\nLe Goff, Tom\nPetit, Zoé", THREE),
    "first names, some double": (
        "Léa B\nLéa M.\nJean Paul\ntom\nZOÉ",
        ["Léa B", "Léa M.", "Jean Paul", "Tom", "Zoé"],
    ),
    "a title and a total": (
        "Liste de la classe de CE2\nMme Durand\n2026-2027\n\nLéa\nTom\nZoé\nTotal : 3 élèves",
        THREE,
    ),
    "a heading": ("Prénoms\nLéa\nTom\nZoé", THREE),
    "a heading that gives the order": ("Nom et prénom\nMartin Léa\nDupont Tom\nPetit Zoé", THREE),
    "one heading over commas": ("Name\nMartin, Léa\nDupont, Tom\nPetit, Zoé", THREE),
    "school software": (
        "École Jules Ferry;;;;;\n;;;;;\n"
        "Nom élève;Nom d'usage élève;Prénom élève;Date naissance;Sexe;Nom responsable\n"
        'MARTIN;;Léa, Marie;12/03/2018;F;MARTIN\nDUPONT;;Tom;01/01/2018;M;"ROY;\nDUPONT"\n'
        "PETIT;;Zoé;02/02/2018;F;PETIT\n"
        "Effectif : 3;;;;;",
        THREE,
    ),
    "an English export": (
        'ID,"Student Name",Email,Parent Name\n1,"Martin, Léa",l@x.org,Ann Martin\n'
        '2,"Dupont, Tom",t@x.org,Bo Roy\n'
        '3,"Petit, Zoé",z@x.org,Cy Petit',
        THREE,
    ),
    "headings in another order, repeated on each page": (
        "First name\tLast name\nLéa\tMartin\nTom\tDupont\nFirst name\tLast name\nZoé\tPetit",
        THREE,
    ),
    "columns with no heading": (
        "Les hirondelles\n1\tMARTIN\tLéa\tF\tCE2\n2\tDUPONT\tTom\tM\tCE2\n3\tPETIT\tZoé\tF\tCE2",
        THREE,
    ),
    "a whole name, then a parent's": (
        "MARTIN Léa;MARTIN Anne\nDUPONT Tom;ROY Paul\nPETIT Zoé;PETIT Luc",
        THREE,
    ),
    "a PDF's columns": (
        "MARTIN   Léa    12/03/2018\nDUPONT   Tom    01/01/2018\nPETIT    Zoé    02/02/2018",
        THREE,
    ),
    "remarks after the name": (
        "MARTIN Léa 12/03/2018 F\nDUPONT Tom (PAI asthme)\nPETIT Zoé - dyslexie",
        THREE,
    ),
    "a mail's recipients": ("Léa Martin <l@x.org>, Tom Dupont <t@x.org>, Zoé Petit <z@x.org>", THREE),
    "namesakes and twins": (
        "MARTIN Léa\nMOREAU Léa\nBLANC Lea\nROY Tom\nROY Zoé\nLI Max\nLI Max",
        ["Léa Ma.", "Léa Mo.", "Lea B.", "Tom", "Zoé", "Max 1", "Max 2"],
    ),
    "other scripts": ("李明\nمحمد\nЮля", ["李明", "محمد", "Юля"]),
    "a quote that is never closed": ('Léa\nTom "Tommy\nZoé', ["Léa", 'Tom "Tommy', "Zoé"]),
    "nothing": (" \n;;\n", []),
}


@pytest.fixture(scope="module")
def reader(browser, site):
    reader = Visitor(browser, site).open()
    yield reader
    reader.page.context.close()


def read(reader, text, **choices):
    call = "(module, [text, choices]) => module.readClassList(text, choices).entries"
    return reader.run("rooms/classlist/reading.js", call, [text, choices])


def names(entries):
    return [entry["name"] for entry in entries if not entry["skipped"]]


@pytest.mark.parametrize(("text", "expected"), LISTS.values(), ids=LISTS)
def test_a_list_gives_the_names_to_show(reader, text, expected):
    assert names(read(reader, text)) == expected


def test_every_line_that_is_left_out_is_shown_with_its_reason(reader):
    entries = read(reader, "Classe de CE2\nNom;Prénom;Né le\nMARTIN;Léa;2018\n;;2017")
    assert [(entry["source"], entry["skipped"]) for entry in entries] == [
        ("Classe de CE2", "title"),
        ("Nom · Prénom · Né le", "heading"),
        ("MARTIN · Léa · 2018", None),
        ("2017", "noName"),
    ]


@pytest.mark.parametrize(
    ("text", "choices", "expected"),
    [
        ("Léa,Tom\nZoé,Max", {"across": True}, [*THREE, "Max"]),
        ("Martin, Léa", {"across": False}, ["Léa"]),
        ("Léa,Martin\nTom,Roy", {"first": 0, "last": 1}, ["Léa", "Tom"]),
        ("Martin Léa\nLe Goff Tom", {"order": "lastFirst"}, ["Léa", "Tom"]),
        ("Marie Lou\nJean Paul", {"order": "asTyped"}, ["Marie Lou", "Jean Paul"]),
        ("MARTIN Léa\nTom", {"style": "initial"}, ["Léa M.", "Tom"]),
        ("LE GOFF Léa\nTom", {"style": "whole"}, ["Léa Le Goff", "Tom"]),
    ],
)
def test_each_guess_can_be_overruled(reader, text, choices, expected):
    assert names(read(reader, text)) != expected
    assert names(read(reader, text, **choices)) == expected


def opened(reader, data):
    return reader.run(
        "rooms/classlist/file.js", "({ textOf }, bytes) => textOf(Uint8Array.from(bytes))", list(data)
    )


def is_garbled(reader, text):
    return reader.run("rooms/classlist/reading.js", "({ isGarbled }, text) => isGarbled(text)", text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Léa;Cœur", "Tom", "Laurent Clement\nAlexandre Valentine\nLéa Laurent"])
def test_a_file_is_read_as_its_spreadsheet_saved_it(reader, text, encoding):
    assert opened(reader, text.encode(encoding)) == text


@pytest.mark.parametrize("data", [b"PK\x03\x04\x14\x00", b"%PDF-1.7"])
def test_a_file_that_is_not_text_is_refused(reader, data):
    assert opened(reader, data) is None


@pytest.mark.parametrize("encoding", ["cp850", "mac_roman"])
@pytest.mark.parametrize(
    "name", ["Léa", "Zoé", "ZOÉ", "Inès", "Élodie", "Anaïs", "François", "Maël", "Benoît"]
)
def test_letters_of_an_old_code_page_are_seen_to_be_garbled(reader, name, encoding):
    assert is_garbled(reader, opened(reader, name.encode(encoding)))


def test_rare_letters_and_punctuation_are_not_taken_for_garbled(reader):
    assert not is_garbled(reader, "Šimon, Živa, DUŠAN, LEBŒUF, N’Golo, JOÃO, • Léa “Lili” – Tom…")


def test_the_guide_gives_the_presets_as_they_are(reader):
    read = "({ PRESETS, G }) => Object.entries(PRESETS).map(([name, preset]) => [G[name], preset])"
    guide = (Path(__file__).parents[2] / "docs/rooms.md").read_text("utf-8")
    for name, preset in reader.run("rooms/games.js", read):
        signs, cards, referee, size, turn, length = re.search(
            rf"^\| {re.escape(name)} \|(.*)\|$", guide, re.M
        )[1].split("|")
        options = preset["options"]
        assert len(signs.split()) == len(options.get("operations", ()))
        assert cards.strip() == str(options.get("max_cards", ""))
        has_coach = options.get("referee") == "coach" or preset["game"] == "nambarz-drill"
        assert ("coach" in referee) == has_coach
        clock = f"{preset['turn_seconds']} s" if preset["turn_seconds"] else "no clock"
        assert (int(size), turn.strip()) == (preset["size"], clock)
        assert re.findall(r"\d+", length) == ([str(preset["minutes"])] if preset["minutes"] else [])
        assert ("one game" in length) != preset["repeat"]
