"""Small Moodle, QTI and Word files, and a way to read any file with its pictures."""

from base64 import b64encode
from html import escape
from io import BytesIO

from game.library.formats.links import attach
from game.library.formats.registry import read_questions
from game.library.uploads import unpack
from game.media.storing import Uploader
from game.models import Question
from tests.media.samples import zipped


def with_files(data):
    """It needs the database, and stores nothing."""
    file = BytesIO(data.encode() if isinstance(data, str) else data)
    text, stored = unpack(file, Uploader(None, None, is_a_trial=True))
    reading = read_questions(text)
    attach(reading, stored, lambda names: names & set(stored.values()))
    return reading


def checked(reading):
    questions = [Question(**found.values) for found in reading.found]
    for question in questions:
        question.normalise()
        assert question.field_errors() == {}
    return questions


def only(data):
    reading = with_files(data)
    assert (reading.mistakes, reading.unsupported) == ([], [])
    (question,) = checked(reading)
    return question


def refusals(data):
    reading = with_files(data)
    return " ".join(map(str, reading.mistakes + reading.unsupported))


# Moodle


def quiz(*questions):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>{"".join(questions)}</quiz>'


def html(tag, text, more="", attributes=""):
    return f'<{tag} format="html" {attributes}><text><![CDATA[{text}]]></text>{more}</{tag}>'


def moodle(kind, text, *parts, files=""):
    name = "<name><text>Its name</text></name>"
    return f'<question type="{kind}">{name}{html("questiontext", text, files)}{"".join(parts)}</question>'


def answer(text, fraction, more=""):
    return html("answer", text, more, f'fraction="{fraction}"')


def embedded(name, data):
    return f'<file name="{name}" path="/" encoding="base64">{b64encode(data).decode()}</file>'


def category(path):
    return f'<question type="category"><category><text>{path}</text></category></question>'


# QTI


def material(text, kind="html"):
    return f'<material><mattext texttype="text/{kind}">{escape(text)}</mattext></material>'


def labels(ident, texts, name="", attributes="", each=""):
    listed = "".join(
        f'<response_label ident="{key}" {each}>{material(text)}</response_label>' for key, text in texts.items()
    )
    inside = f"{name and material(name)}<render_choice>{listed}</render_choice>"
    return f'<response_lid ident="{ident}" {attributes}>{inside}</response_lid>'


def equal(response, *values):
    return "".join(f'<varequal respident="{response}">{value}</varequal>' for value in values)


def scoring(tests, score=100, feedback=""):
    shown = f'<displayfeedback linkrefid="{feedback}"/>' if feedback else ""
    change = f'<setvar action="Add" varname="SCORE">{score}</setvar>' if score else ""
    return f"<respcondition><conditionvar>{tests}</conditionvar>{change}{shown}</respcondition>"


def item(kind, text, responses="", *conditions, ident="i", feedback=(), **facts):
    fields = "".join(
        f"<qtimetadatafield><fieldlabel>{name}</fieldlabel><fieldentry>{value}</fieldentry></qtimetadatafield>"
        for name, value in {"question_type": kind, **facts}.items()
    )
    said = "".join(
        f'<itemfeedback ident="{key}">{material(each)}</itemfeedback>' for key, each in dict(feedback).items()
    )
    return (
        f'<item ident="{ident}" title="Question"><itemmetadata><qtimetadata>{fields}</qtimetadata></itemmetadata>'
        f"<presentation>{material(text)}{responses}</presentation>"
        f"<resprocessing>{''.join(conditions)}</resprocessing>{said}</item>"
    )


def assessment(*items, title="Cells", ident="a"):
    return (
        '<?xml version="1.0"?><questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">'
        f'<assessment ident="{ident}" title="{title}"><section>{"".join(items)}</section>'
        "</assessment></questestinterop>"
    )


def canvas(*items, **files):
    settings = '<?xml version="1.0"?>\n<quiz identifier="a"><title>Cells</title></quiz>'
    return zipped(
        {"imsmanifest.xml": "<manifest/>", "a/assessment_meta.xml": settings, "a/a.xml": assessment(*items), **files}
    )


# Word

OFFICE = "http://schemas.openxmlformats.org"
NAMESPACES = " ".join(
    f'xmlns:{prefix}="{OFFICE}/{path}"'
    for prefix, path in {
        "w": "wordprocessingml/2006/main",
        "m": "officeDocument/2006/math",
        "r": "officeDocument/2006/relationships",
        "a": "drawingml/2006/main",
        "wp": "drawingml/2006/wordprocessingDrawing",
        "pic": "drawingml/2006/picture",
    }.items()
)
LOOKS = {
    "bold": "<w:b/>",
    "highlight": '<w:highlight w:val="yellow"/>',
    "shade": '<w:shd w:fill="FFFF00"/>',
    "underline": '<w:u w:val="single"/>',
    "red": '<w:color w:val="FF0000"/>',
    "green": '<w:color w:val="00B050"/>',
    "struck": "<w:strike/>",
    "symbol": '<w:rFonts w:ascii="Symbol"/>',
    "styled": '<w:rStyle w:val="Key"/>',
    "blue": '<w:color w:val="1F4E99"/>',
    "raised": '<w:vertAlign w:val="superscript"/>',
}
LEVELS = [("decimal", "%1."), ("lowerLetter", "%2)")]
NUMBERING = "".join(
    f'<w:lvl w:ilvl="{at}"><w:start w:val="1"/><w:numFmt w:val="{form}"/><w:lvlText w:val="{text}"/></w:lvl>'
    for at, (form, text) in enumerate(LEVELS)
)


def run(text, *looks):
    words = escape(text).replace("\t", '</w:t><w:tab/><w:t xml:space="preserve">')
    return f'<w:r><w:rPr>{"".join(LOOKS[each] for each in looks)}</w:rPr><w:t xml:space="preserve">{words}</w:t></w:r>'


def para(*runs, level=None):
    numbered = "" if level is None else f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>'
    return f"<w:p><w:pPr>{numbered}</w:pPr>{''.join(each if each[:1] == '<' else run(each) for each in runs)}</w:p>"


def _block(content):
    return content if content.startswith(("<w:p>", "<w:tbl>")) else para(content)


def table(*rows):
    cells = ("".join(f"<w:tc>{_block(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def drawing(name, description="", how="embed", kind="picture"):
    picture = f'<pic:pic><pic:blipFill><a:blip r:{how}="{name}"/></pic:blipFill></pic:pic>' * (kind == "picture")
    graphic = f'<a:graphic><a:graphicData uri="{OFFICE}/drawingml/2006/{kind}">{picture}</a:graphicData></a:graphic>'
    return f'<w:r><w:drawing><wp:inline><wp:docPr descr="{description}"/>{graphic}</wp:inline></w:drawing></w:r>'


def document(*blocks, **pictures):
    """A picture's value is its content, or else the address that it links to."""
    targets = {name: each if isinstance(each, str) else f"media/{name}.png" for name, each in pictures.items()}
    links = "".join(f'<Relationship Id="{name}" Type="image" Target="{each}"/>' for name, each in targets.items())
    lists = f'<w:abstractNum w:abstractNumId="0">{NUMBERING}</w:abstractNum>'
    lists += '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    return zipped(
        {
            "word/document.xml": f"<w:document {NAMESPACES}>"
            f"<w:body>{''.join(map(_block, blocks))}</w:body></w:document>",
            "word/styles.xml": f'<w:styles {NAMESPACES}><w:style w:type="character" w:styleId="Key">'
            "<w:rPr><w:b/></w:rPr></w:style></w:styles>",
            "word/numbering.xml": f"<w:numbering {NAMESPACES}>{lists}</w:numbering>",
            "word/_rels/document.xml.rels": f'<Relationships xmlns="{OFFICE}/package/2006/relationships">'
            f"{links}</Relationships>",
            **{f"word/media/{name}.png": each for name, each in pictures.items() if isinstance(each, bytes)},
        }
    )
