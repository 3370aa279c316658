from collections.abc import Mapping

from bot.render.figures import label
from bot.render.markup import escape
from rules.figure import Figure
from rules.naming import Question

MOST_CANDIDATES = 24  # of a message's 25 buttons, one is kept for "New figure"


def question_words(question: Question, figures: Mapping[int, Figure]) -> str:
    shown = [figures.get(figure.id, figure) for figure in question.candidates[:MOST_CANDIDATES]]
    lines = [f"**{escape(str(question))}**", *(escape(label(figure, figures)) for figure in shown)]
    if more := len(question.candidates) - len(shown):
        lines.append(f"And {more} more: type one's full name.")
    return "\n".join(lines)
