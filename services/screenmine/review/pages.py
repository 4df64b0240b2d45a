"""The addresses of the review, and what each of them answers."""

import json
import logging
from collections.abc import Callable
from functools import lru_cache, partial
from importlib.resources import files

from flask import Flask, Response, abort, g, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined

from screenmine import corrections, decisions, wording
from screenmine.changes.events import MISSING
from screenmine.errors import InputError
from screenmine.layout.elements import pointer
from screenmine.review import conditions, pictures, questions, screens, timeline, words
from screenmine.review.session import Session
from screenmine.v1.corrections_pb2 import Change, StatedRule

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # Screenshots are personal data, and stay out of the browser's cache on the disk.
    "Cache-Control": "no-store",
}
THUMBNAILS = 2_000
"""How many are kept in memory, at some 10 kB each."""
REFUSED = 422


def application(session: Session) -> Flask:
    app = Flask("screenmine.review")
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.autoescape = True
    app.jinja_env.filters.update(
        counted=wording.counted,
        duration=wording.duration,
        sentence=wording.sentence,
        event=session.miner.events.name,
    )
    app.jinja_env.globals.update(close_up=pictures.close_up, pointer=pointer)
    # A queue of requests is usual while pictures load.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)

    @app.before_request
    def look() -> None:
        """A page shows one outcome, whatever is changed while it is made."""
        if request.endpoint not in ("picture", "static", "theme"):
            session.catch_up()
        g.now = session.now

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(InputError)
    @app.errorhandler(OSError)
    def refuse(error: Exception) -> ResponseReturnValue:
        return Response(wording.sentence(str(error)), REFUSED, mimetype="text/plain")

    _add_pages(app, session)
    _add_parts(app, session)
    _add_changes(app, session)
    return app


def _add_pages(app: Flask, session: Session) -> None:
    def page(name: str, **values: object) -> str:
        now = g.now
        return render_template(f"{name}.html.j2", session=session, now=now, words=words.Words(now), **values)

    @app.get("/")
    def home() -> str:
        return page("questions", questions=questions.of(g.now))

    @app.get("/timeline")
    def recording() -> str:
        return page("timeline", timeline=timeline.Timeline(g.now, _row(session)))

    @app.get("/screens")
    def all_screens() -> str:
        return page("screens")

    @app.get("/screen")
    def screen() -> ResponseReturnValue:
        now, row = g.now, _row(session)
        if not (activity := now.screen_at(row)):
            return redirect(url_for("all_screens"))
        rows = now.screenshots[activity.id]
        return page("screen", screen=activity, row=row, rows=rows, telling=screens.telling_texts(now, row))

    @app.get("/decisions")
    def all_decisions() -> str:
        return page("decisions")

    @app.get("/decision")
    def decision() -> ResponseReturnValue:
        now, name = g.now, request.args.get("id")
        if not (found := next((each for each in now.decisions if each.id == name), None)):
            return redirect(url_for("all_decisions"))
        fields, asked = conditions.fields(now, now.learnt.tables[found.id]), questions.of_decision(now, found)
        return page("decision", decision=found, fields=fields, questions=asked, evidence=questions.evidence)

    @app.get("/changes")
    def changes() -> str:
        return page("changes", entries=words.entries(g.now.corrections))


def _add_parts(app: Flask, session: Session) -> None:
    miner = session.miner
    thumbnail = lru_cache(THUMBNAILS)(lambda name: pictures.thumbnail(miner.screenshot(name)))

    @app.get("/theme.css")
    def theme() -> Response:
        return Response((files("screenmine.report") / "assets/theme.css").read_bytes(), mimetype="text/css")

    @app.get("/pictures/<int:row>")
    def picture(row: int) -> Response:
        if row not in session.now.discovered.screens:
            abort(404)
        name = miner.log.events[row].screenshot
        content, kind = thumbnail(name) if "small" in request.args else pictures.whole(miner.screenshot(name))
        return Response(content, mimetype=kind)

    @app.get("/video")
    def video() -> Response:
        return send_file(session.video or abort(404))

    @app.get("/effect")
    def effect() -> list[str]:
        return words.effect_on_rules(session.before, session.now)

    @app.post("/try/split")
    def try_split() -> str:
        row = miner.events.row(request.form["at"])
        sides = screens.sides(session.now, row, request.form["text"])
        return render_template("split.html.j2", now=session.now, sides=sides)

    @app.post("/try/rule")
    def try_rule() -> str:
        change, now = _change(session), session.now
        if not (table := now.learnt.tables.get(change.decision)):
            raise InputError("this decision is gone.")
        tally = decisions.tally(table, StatedRule(branch=change.name, when=change.when))
        return render_template("tally.html.j2", now=now, tally=tally, branch=change.name)


def _add_changes(app: Flask, session: Session) -> None:
    def answer(said: str, act: Callable[[], None]) -> dict[str, str]:
        act()
        return {"said": said, "effect": words.effect_on_process(session.before, session.now)}

    @app.post("/add")
    def add() -> dict[str, str]:
        change = _change(session)
        told = answer("", partial(session.add, change))
        return told | {"said": words.Words(session.now).of_change(change)}

    @app.post("/remove")
    def remove() -> dict[str, str]:
        number = request.form.get("number", -1, int)
        return answer("The change is taken back.", partial(session.remove, number, request.form["version"]))

    @app.post("/undo")
    def undo() -> dict[str, str]:
        return answer("Undone.", partial(session.undo, request.form["version"]))

    @app.post("/redo")
    def redo() -> dict[str, str]:
        return answer("Redone.", partial(session.redo, request.form["version"]))

    @app.post("/write")
    def write() -> dict[str, str]:
        session.write_result()
        return {"said": "The result is written, with its report, its exports and its routine."}


def _row(session: Session) -> int:
    row = request.args.get("row", session.miner.events.in_order[0], int)
    if not 0 <= row < len(session.miner.log.events):
        abort(404)
    return row


def _change(session: Session) -> Change:
    """The change that a form asks for. A case is dropped by any one of its events."""
    fields: dict[str, object] = {name: text for name, text in request.form.items() if text}
    events, visits = session.miner.events, session.now.discovered.visits
    if "box" in fields:
        fields["box"] = request.form["box"].replace(",", " ").split()
    if "when" in fields:
        try:
            fields["when"] = json.loads(request.form["when"])
        except ValueError, RecursionError:
            raise InputError("the conditions cannot be read.") from None
    if fields.get("kind") == "drop":
        if (row := events.row(str(fields.pop("at", "")))) == MISSING or row not in visits:
            raise InputError("the event belongs to no case.")
        rows = dict.fromkeys(each for visit in visits[row][0].visits for each in visit.rows)
        fields["events"] = [*map(events.name, rows)]
    return corrections.change(fields)
