"""Renders templates. A template's path is its output's, and `[group]` in it repeats it."""

import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import jinja2

from .errors import InputError, Place, refusal
from .text import comment, declarations, json, markdown, string_literal, wrap_source
from .views import Api
from .views.description import describe
from .views.parameters import snake

_SOURCE_SUFFIXES = (".c", ".h", ".cpp", ".cu")


@dataclass(frozen=True)
class Rendering:
    files: dict[Path, str]
    templates: tuple[Path, ...]  # all that were read
    repeated: tuple[str, ...]  # the templates that give a file for each group or routine


class _RecordingLoader(jinja2.FileSystemLoader):
    def __init__(self, directory: Path) -> None:
        super().__init__(directory, encoding="utf-8-sig")
        self.directory = directory
        self.read: list[Path] = []

    def get_source(
        self, environment: jinja2.Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        self.read.append(self.directory / template)
        try:
            return super().get_source(environment, template)
        except UnicodeDecodeError:
            raise refusal(Place(self.read[-1], 1), "save the template as UTF-8 text") from None


def _repetitions(name: str, api: Api) -> Iterator[tuple[str, dict[str, object], Place | None]]:
    if "[group]" in name:
        for group in api.groups:
            yield name.replace("[group]", group.name), {"group": group}, group.place
    elif "[routine]" in name:
        for key, entry in api.entries.items():
            if entry.has_own_page:
                yield name.replace("[routine]", snake(key)), {"entry": entry}, entry.routine.place
    else:
        yield name, {}, None


def render(api: Api, directory: Path, part: str | None) -> Rendering:
    """Renders every *.j2 under `directory`, or only those that lie directly in `part`."""
    loader = _RecordingLoader(directory)
    environment = jinja2.Environment(
        loader=loader,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        optimized=False,  # folding constants takes longer than it saves
        extensions=["jinja2.ext.do"],
    )
    filters = (snake, comment, declarations, json, markdown, string_literal, wrap_source)
    environment.filters |= {each.__name__: each for each in filters}
    environment.globals |= {"api": api, "description": describe(api)}
    paths = sorted((directory / part).glob("*.j2") if part else directory.rglob("*.j2"))
    if not paths:
        raise refusal(Place(directory / (part or ""), 1), "there are no *.j2 templates here")
    files = {}
    places: dict[str, Place | None] = {}
    for path in paths:
        name = path.relative_to(directory).as_posix()
        for output, context, place in _repetitions(name.removesuffix(".j2"), api):
            if output in places and (at_fault := place or places[output]):
                raise refusal(at_fault, f"this name is taken: there would be a second {output}")
            places[output] = place
            try:
                content = environment.get_template(name).render(template=name, **context)
            except InputError:
                raise
            except Exception as error:  # a template is code, and can raise anything
                raise refusal(_place(error, path, loader.read), _cause(error)) from None
            is_source = output.endswith(_SOURCE_SUFFIXES)
            files[Path(output)] = wrap_source(content) if is_source else content
    names = (path.relative_to(directory).as_posix() for path in paths)
    return Rendering(files, tuple(loader.read), tuple(name for name in names if "[" in name))


def _cause(error: Exception) -> str:
    if isinstance(error, jinja2.TemplateError):
        return str(error.message)
    return f"{type(error).__name__}: {error}"


def _place(error: Exception, path: Path, templates: list[Path]) -> Place:
    """Jinja puts template lines into the traceback; the innermost one is at fault."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [Place(Path(frame.filename), frame.lineno or 1) for frame in frames]
    return next((place for place in reversed(places) if place.file in templates), Place(path, 1))
