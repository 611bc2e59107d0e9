"""Lists of components, and their forms."""

from typing import Any

from fastapi import APIRouter, Response

from pukeko.core.compat.words import split_words
from pukeko.core.data.target import Task
from pukeko.core.model.component import LEARNER_ROLES
from pukeko.schemes import forms
from pukeko.schemes.manual import entries
from pukeko.schemes.parser import from_words
from pukeko.workbench.answers import answer
from pukeko.workbench.records import Scheme, Strict
from pukeko.workbench.routes.common import TheFolder

router = APIRouter()


class FormChange(Strict):
    scheme: Scheme
    task: Task
    role: str | None = None
    """None for a learner."""
    place: list[str | int] = []
    value: Any = None


@router.get("/components")
def components(role: str) -> Response:
    roles = LEARNER_ROLES if role == "learner" else (role,)
    found = (own for own in entries() if any(kind._role in roles for kind in own.classes))
    return answer(
        [{"name": own.name, "family": own.family, "summary": own.summary} for own in found]
    )


@router.post("/form")
def form(change: FormChange, folder: TheFolder) -> Response:
    component = from_words(split_words(change.scheme), [change.task], change.role)
    learner_role = "classifier" if change.task == "classification" else "regressor"
    if change.place:
        component = forms.changed(component, change.place, change.value, learner_role)
    return answer(forms.form_of(component, learner_role))
