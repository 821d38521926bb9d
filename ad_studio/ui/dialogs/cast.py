"""The characters: their names, what to call them before the film names them, and how they look."""

import base64
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtWidgets import QFileDialog, QWidget

from ad_studio.core.cast import WHOLE, Character, Portrait, joined
from ad_studio.core.english import counted
from ad_studio.core.errors import StudioError
from ad_studio.core.script import Change
from ad_studio.opening import cast_of
from ad_studio.store.project import SUFFIX
from ad_studio.ui import forms
from ad_studio.ui.dialogs.frame_view import FrameView
from ad_studio.ui.session import Session
from ad_studio.ui.widgets import STRETCH, announce, column, label, push_button, row, text_list

_PLACES = {
    "All of the frame": WHOLE,
    "On the left": (0, 0, 0.4, 1),
    "In the middle": (0.3, 0, 0.7, 1),
    "On the right": (0.6, 0, 1, 1),
}
_HINT = "Drag a box round the character, or choose a side, and mark it. Marks from several scenes find them more often."


class CastDialog(forms.Dialog):
    def __init__(self, parent: QWidget, session: Session, time: int) -> None:
        super().__init__(parent, "Cast")
        self._session, self._cast, self._row = session, list(session.script.settings.cast), -1
        self.characters = text_list("Characters")
        self.name, self.descriptor = forms.line(), forms.line(hint="the red-haired woman")
        self.revealed, self.said_as = forms.line(), forms.line(hint="As it is spelt")
        self.time, self.place = (
            forms.line(session.timecode.label(time)),
            forms.choice({title: title for title in _PLACES}, None),
        )
        self.view, self.marks = FrameView(session.movie, "The frame to mark", markable=True), label(style="muted")
        fields = {
            "&Name": self.name,
            "Until then &called": self.descriptor,
            "Name &revealed at": self.revealed,
            "&Said as": self.said_as,
        }
        self._details = QWidget()
        marking = row(
            push_button("&Mark on this frame", self._mark),
            push_button("C&lear marks", self._unmark),
            self.marks,
            STRETCH,
        )
        where = forms.form({"&Frame": self.time, "&Where": self.place})
        self._details.setLayout(column(forms.form(fields), self.view, where, marking, label(_HINT, "muted", True)))
        buttons = row(push_button("&Add", self._add), push_button("Remo&ve", self._remove))
        sides = row(
            column(self.characters, buttons, push_button("From another &episode…", self._import)),
            self._details,
            spacing=14,
        )
        sides.setStretch(1, 1)
        self.lay_out(sides)
        self.take_room(120, 42)
        self.characters.currentRowChanged.connect(self._turn_to)
        self.name.textEdited.connect(lambda text: self.characters.currentItem().setText(text))
        self.time.editingFinished.connect(self._show_frame)
        self.place.currentIndexChanged.connect(lambda: self.view.set_box(_PLACES[self.place.currentData()]))
        self.finished.connect(self.view.shut)
        self.view.go_to(time)
        self._list(0) if self._cast else self._add()

    def apply(self) -> None:
        self._store()
        cast = tuple(member for member in self._cast if member != Character(""))
        names = [member.name for member in cast]
        if not all(names) or len(set(names)) < len(names):
            raise ValueError("Each character needs a name of their own.")
        self._session.do("Change the cast", Change(settings=replace(self._session.script.settings, cast=cast)))

    def _store(self) -> None:
        if self._row >= 0:
            member, timecode, typed = self._cast[self._row], self._session.timecode, self.revealed.text().strip()
            name, descriptor, said_as = (
                " ".join(field.text().split()) for field in (self.name, self.descriptor, self.said_as)
            )
            revealed = timecode.parse(typed) if typed else 0
            self._cast[self._row] = Character(name, descriptor, revealed, said_as, member.portraits)

    def _stored(self) -> bool:
        try:
            self._store()
        except ValueError as error:
            self.complain(str(error))
            return False
        self.complain("")
        return True

    def _turn_to(self, number: int) -> None:
        self._show(number if self._stored() else self._row)

    def _list(self, number: int) -> None:
        self.characters.blockSignals(True)
        self.characters.clear()
        self.characters.addItems([member.name or "New character" for member in self._cast])
        self._show(min(number, len(self._cast) - 1))

    def _show(self, number: int) -> None:
        self.characters.blockSignals(True)
        self.characters.setCurrentRow(number)
        self.characters.blockSignals(False)
        self._details.setEnabled(number >= 0)
        self._row, member = number, self._cast[number] if number >= 0 else Character("")
        texts = member.name, member.descriptor, self._session.timecode.label(member.revealed), member.said_as
        for field, text in zip((self.name, self.descriptor, self.revealed, self.said_as), texts, strict=True):
            field.setText(text)
        self.marks.setText(f"Marked on {counted(len(member.portraits), 'frame')}")

    def _add(self) -> None:
        if self._stored():
            self._cast.append(Character(""))
            self._list(len(self._cast))
            self.name.setFocus()

    def _remove(self) -> None:
        if self._row >= 0:
            del self._cast[self._row]
            self._list(self._row)

    def _import(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self, "Take the cast from", str(self._session.project.path.parent), f"Projects (*{SUFFIX})"
        )
        if name and self._stored():
            try:
                self._cast = list(
                    joined([member for member in self._cast if member != Character("")], cast_of(Path(name)))
                )
            except StudioError as error:
                self.complain(str(error))
            self._list(0)

    def _show_frame(self) -> None:
        if self.time.isModified():
            self.time.setModified(False)
            try:
                self.view.go_to(self._session.timecode.parse(self.time.text()))
            except ValueError as error:
                self.complain(str(error))

    def _mark(self) -> None:
        if self.view.frame:
            file = QBuffer()
            self.view.frame.image.save(file, "JPEG", 88)  # type: ignore[call-overload]
            portrait = Portrait(base64.b64encode(file.data().data()).decode(), self.view.box or WHOLE)
            self._set_portraits((*self._cast[self._row].portraits, portrait))

    def _unmark(self) -> None:
        self._set_portraits(())

    def _set_portraits(self, portraits: tuple[Portrait, ...]) -> None:
        self._cast[self._row] = replace(self._cast[self._row], portraits=portraits)
        self.marks.setText(f"Marked on {counted(len(portraits), 'frame')}")
        announce(self, self.marks.text())
