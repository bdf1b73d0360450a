"""The words and signs that tell what a line of a quiz is, in English, French, Spanish and German."""

import re
from functools import lru_cache

from django.utils.translation import gettext_noop

from game.library.formats.keywords import HEADINGS

NOT_A_QUESTION = gettext_noop("It looks like a title or a remark.")
TAKEN_AS_HEADINGS = gettext_noop("It was taken as the headings.")
ONE_SIDE = gettext_noop("It has only one side. Each card is a question and its answer, on one line.")
MANY_SIDES = gettext_noop("It has more than two sides, so it is not clear which is the answer.")


def words(pattern: str) -> re.Pattern[str]:
    """A pattern in which capitals and line breaks do not count, and a space is written as a tilde."""
    return re.compile(pattern.replace("~", "[ \u202f]"), re.IGNORECASE | re.VERBOSE)


COLON = r"\s?[:：]\s*"
ANY_SIGN = r"(?:\.?\s?(?:[:：]|=>?|->|[→⇒➜➔]|[-–—](?=\s))\s*)"
ANSWER_WORDS = r"""(?:the~)? (?:(?:correct|right|best|model|expected)~)? (?:answer(?:s|\(s\))?|ans|response)
    | (?:the~)? (?:correct|right)~(?:option|choice) | correct(?!$) | (?:answer~)?key | sol(?:ution)?
    | (?:la~)? (?:bonnes?~)? r[ée]p(?:onses?)? (?:~(?:correcte|exacte|attendue|juste))? | corrigé
    | (?:la~)? (?:resp(?:uesta)?|opción(?=~correcta)) (?:~correcta)? | correcta | solución | rta
    | (?:die~)? (?:(?:richtige|korrekte)~)? (?:antwort|lösung) | richtig(?=~?:|~ist)"""
ANSWER = words(
    rf"""(?:{ANSWER_WORDS}) (?:~?\d{{1,3}}(?=~?:))?
        (?: ~(?:is|was|est|était|es|era|ist|lautet)\b{ANY_SIGN}?\s* | {ANY_SIGN} | (?<=ans|rép)\.\s* | $
          | \s+(?=\(?[a-h](?:\)|\.?$|\.\s)))"""
)
IS_CORRECT = words(
    r"""(?:(?:la~)?(?:answer|option|choice|réponse|respuesta|opción|antwort)~)? (\(?[a-h]\)?)
        ~(?:is|est|es|ist)~(?:the~|la~)?(?:correct[ae]?|right|bonne|juste|richtig|korrekt)(?:~answer|~réponse)?\b"""
)
BACK_WORDS = r"(?-i:[AR])\d{0,3}|back|definition|meaning|verso|définition|reverso|definición|rückseite|bedeutung"
# These stand for the answer only below a question.
SHORT_ANSWER = words(rf"(?:{BACK_WORDS}){COLON} | R~?(?:=|/+\.?|\.-?|\))\s*")
EXPLANATION = words(
    rf"""(?: (?:brief~|short~|answer~)?explanation | rationale | reason(?:ing)? | why(?:~it~\w+)? | because
           | feedback | fun~fact | working
           | explication | justification | pourquoi | correction | explicación | justificación | por~qué
           | retroalimentación | erklärung | erläuterung | begründung | warum ) {ANY_SIGN}
       | (?:why|pourquoi~?|¿por~qué|warum)\?:?\s+ | (?:explanation|explication|explicación|erklärung)$"""
)
# Lines that quizzes have, and the game has no use for.
DETAIL = words(
    rf"""(?: hint | tip | clue | note | difficulty | level | points? | marks? | pts | topic | category | type | source
           | ref(?:erence)? | tags? | time | objective | standard | skill | dif | obj | top | msc
           | example(?:~sentence)? | ex\.? | e\.g\. | part~of~speech | pronunciation | synonyms? | antonyms? | gender
           | indice | astuce | remarque | difficulté | niveau | thème | exemple | prononciation | nature | genre
           | compétence | objectif
           | pista | nota | dificultad | nivel | tema | puntos? | ejemplo | ej\. | pronunciación
           | objetivo | competencia
           | tipp | hinweis | schwierigkeit | punkte? | thema | beispiel(?:satz)? | bsp\. | aussprache | wortart
           | lernziel ) {COLON}
       | (?: (?:show|reveal|view|hide|see)~(?:the~)?answer | click~.{{0,30}}answer | voir~la~réponse
           | ver~(?:la~)?respuesta | (?:antwort|lösung)~anzeigen | advertisement
           | (?:select|choose|mark~only)~one(?:~oval|~answer)? | seleccione~una | veuillez~choisir~une~réponse
           | wählen~sie~eine~antwort | (?:page|página|seite)~\d+(?:~\w+~\d+)?
           | \(?\d+~(?:points?|pts?|marks?|puntos?|punkte?) | flag~question | question~text | feedback | correct
           | not~answered | mark(?:ed|~[\d.]+)~out~of~[\d.]+ )\W*$"""
)
OPTIONS = words(
    rf"(?:(?:answer~)?(?:options|choices)|choix|propositions|opciones|optionen|antwortmöglichkeiten){COLON}"
)
WRONG = words(
    rf"""(?: (?:wrong|incorrect)(?:~(?:answer|option|choice)s?)? | distractors? | mauvaises?~réponses? | distracteurs?
           | (?:respuestas?~)?incorrectas? | distractores | falsche~antwort(?:en)? )(?:~\d)?{COLON}"""
)
QUESTION_WORDS = r"""question | statement | problem | (?:flash)?card | item | affirmation | carte | énoncé | enunciado
    | pregunta | afirmación | tarjeta | frage | aussage | karte
    | domanda | pergunta | questão | vraag | pytanie | otázka | fråga | soru | soal | câu | вопрос"""
EXERCISE = words(r"exercise|task|exercice|ejercicio|aufgabe|übung")
NUMBER = words(
    rf"""(?:_{{2,}}\s*|\(\s*\)\s*)?  # a place to write the answer
        (?: (?P<label> {QUESTION_WORDS} | {EXERCISE.pattern} | [PF](?=~?\d{{1,4}}~?[:.)]) | Q | No | Nr | N° | \#)
              \.?~?(?:n\.?[°ºo]~?|\#)? (?P<named>\d{{1,4}}) (?:~?(?:of|sur|de|von|/)~?\d+\b)?
              (?:~?[(\[][^()\[\]]{{1,30}}[)\]](?=~?[:.]|$))? (?:~?[:：.)]-?|~[-–—]|(?=\s)|$)
          | [(\[]? (?P<plain>\d{{1,4}})
              (?:\.-|[.°ºª]?\)|(?:[eè]?re|e|ème)(?=~question)|\]|\.(?![\d.ºª°])|\ufe0f?\u20e3\.?|、)
          | (?:\d\d?\.)? (?P<weak>\d{{1,4}}) (?:~?[-–—:/°.](?=\s)|-(?=[^\W\d]|¿)|(?=\t|~+(?-i:[A-ZÀ-Þ¿“"«])))
        )\s*"""
)
QUESTION = words(
    rf"""(?: (?:{QUESTION_WORDS})(?:~(?:one|two|three|four|five|six|seven|eight|nine|ten))? | [QPF]
           | front | term | word | recto | terme | anverso | término | vorderseite | begriff ){COLON} | Q[.)]\s+"""
)
KEY = words(
    r"""(?:(?:teacher[’']?s?|quiz|the|correct|here~(?:is|are)~the|bonnes|les|richtige)~)*
        (?: answer~(?:key|sheet) | answers | key | solutions | mark~scheme | corrigés? | corrections? | réponses
          | respuestas | soluciones | solucionario | clave(?:~de~respuestas)?
          | lösungen | lösungs(?:schlüssel|blatt) | antworten | antwortschlüssel | auflösung )
        (?:~correct[ae]s | ~commenté[es]?
          | ~(?:and|with|&|et|avec|y|con|und|mit|for|to|pour|para|für|du|del)~[^:\d?]{1,40})?
        (?:~?\([^()]*\))? (?:\s?[:：]\s*|~[-–—]~|\W*$)"""
)
KINDS = r"""multiple[ -]choice | true~?(?:or|/|-)~?false | short[ -]answer | fill[ -]in[ -]the[ -](?:blank|gap)s?
    | qcm | choix~multiples? | vrai~?(?:ou|/)~?faux | réponses?~courtes?
    | (?:opción|selección)~múltiple | verdadero~?(?:o|/)~?falso | respuestas?~cortas?
    | (?:wahr|richtig)~?(?:oder|/)~?falsch | kurzantwort(?:en)? | lückentext"""
KIND = words(rf"\(?(?:{KINDS})(?:~questions?)?(?:~?\([^()]*\))?\W*$")
SECTION = words(
    r"""(?:part|section|round|unit|chapter|level|partie|manche|parte|sección|bloque|ronda|teil|abschnitt|runde)
        ~(?P<name>\d{1,2}|[A-H]|[IVX]{1,4}|one|two|three|four)\b(?!~(?-i:[a-zà-ÿ]))"""
)
ROMAN = re.compile(r"[IVX]{1,4}[.)] ")
# What a chatbot says before its questions, and after them.
OPENING = words(
    r"""¡?(?:sure|certainly|absolutely|of~course|okay|great(?:~idea)?|bien~sûr|claro|por~supuesto|gerne|natürlich|klar)
            ~?[!,.]~\S
      | (?:here(?:[’']s|~is|~are)|voici|hier~(?:ist|sind))~.{0,80}
            (?:quiz|qcm|question|list|words|terms|cards|vo[ck]ab|\bset\b|tab[el]l?e|csv|mots|cartes|fragen|wörter|karten)
      | below~(?:is|are) | ¡?aquí~(?:tienes?|está|van?)\b"""
)
CLOSING = words(
    r"""let~me~know | would~you~like~(?:me|more|an?~\w+~(?:for|version|key)|the|these|this|it)\b
      | (?:do~you~)?want~(?:me~to|more|a~) | i~hope~ | hope~th(?:is|ese|at) | feel~free | shall~i~
      | i~can~(?:also|make|add|turn|create|adjust|format|\w+~(?:th[eio]s|them|it|more))
      | if~you(?:[’']d)?~(?:like|want|need) | should~i~(?:add|make) | need~(?:more|another) | good~luck~with
      | you~can~(?:paste|copy|use|import) | happy~(?:teaching|studying|learning) | \w+~can~make~mistakes
      | souhaite[sz]-(?:tu|vous) | (?:veux-tu|tu~veux|voulez-vous)~qu | n[’']hésite
      | je~peux~(?:aussi|vous|te|ajouter|en~)
      | j[’']espère~que~c | di(?:s|tes)-moi~si | si~(?:tu~veux|vous~(?:le~)?(?:voulez|souhaitez))
      | ¿(?:quieres?|te~gustaría)~que~ | espero~que~(?:te|le|est) | si~(?:quieres|necesitas|lo~deseas) | avísame
      | möchte(?:st~du|n~sie)~(?:noch|weitere|mehr|dass) | soll~ich~ | wenn~du~(?:möchtest|willst)
      | sag~(?:mir~)?bescheid | ich~kann~(?:auch|dir|ihnen)"""
)
# The heading of a chatbot's advice.
ADVICE = words(
    r"""(?:\w+[’']?s?~){0,2}? (?: tips? | ideas | suggestions | next~steps | scoring | how~to~use | to~use~th
        | notes?~for | sources$ | references$
        | conseils? | astuces? | idées | pistes | à~retenir | comment~(?:les?~|l[’'])utiliser | barème
        | consejos? | sugerencias | cómo~usar | tipps? | ideen | hinweise? | so~geht )\b"""
)
# The lines at the top of a worksheet or an email.
PREAMBLE = words(
    rf"""(?:name|date|class|score|nom|prénom|classe|nombre|fecha|datum|klasse)\s?:?\s*[_.…]{{3}}
      | (?: instructions? | directions | (?:quiz~)?title | word~bank | from | sent | to | cc | subject
          | consigne | objet | envoyé | instrucciones | asunto | enviado | betreff | gesendet ){COLON}"""
)
BLANK = re.compile(r"_{2,}|…{2,}|\.{4,}")
ENDS_AS_A_QUESTION = re.compile(r"[?？؟][\s\"'»”)]*(\([^()]*\))?$")
TABLE_RULE = re.compile(r"\s*\|?(\s*:?-+:?\s*\|)+(\s*:?-+:?)?\s*")
FIRST_CHOICES = re.compile(r"(?<![^\s*(])[Aa][.)\t].{0,500}?(?<![^\s*(])[Bb][.)\t]", re.DOTALL)


def is_table_rule(text: str) -> bool:
    return bool(TABLE_RULE.fullmatch(text[:500]))


def is_chatter(text: str) -> bool:
    text = text if text[:1].isalnum() else re.sub(r"^[^\w¿¡]+", "", text)
    return bool(OPENING.match(text) or CLOSING.match(text) or PREAMBLE.match(text))


def asks(text: str) -> bool:
    """Whether the text is a question, or a sentence with a blank to fill. “Forces: true or false?” is a title."""
    if not (ENDS_AS_A_QUESTION.search(text[-60:]) or BLANK.search(text)) or is_chatter(text):
        return False
    return "." in text or text.count(" ") > 5 or not KIND.search(text[-60:])


def after_answer_label(text: str) -> str | None:
    """What follows a label such as “Answer:”, or None if the text begins with none."""
    if said := IS_CORRECT.match(text):
        return said[1] + text[said.end() :]
    if label := ANSWER.match(text):
        return text[label.end() :]
    word, colon, rest = text.partition(":")
    return rest.strip() if colon and len(word) < 30 and len(rest) < 4 and _means_right(word) else None


@lru_cache(maxsize=256)
def _means_right(word: str) -> bool:
    return HEADINGS.meaning(word) == "right"  # in any language that has a catalogue


def looks_like_a_quiz(lines: list[str]) -> bool:
    """Whether the first lines have lettered choices, or a key."""
    start = [line[:1000] for line in lines[:200]]
    return bool(FIRST_CHOICES.search("\n".join(start))) or any(KEY.fullmatch(line.strip("#* ")) for line in start[2:])
