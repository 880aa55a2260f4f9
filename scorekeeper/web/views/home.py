"""The pages that belong to no one game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.web.pages import page


@page
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "web/home.html")


@page
def join(request: HttpRequest) -> HttpResponse:
    """The link's secret is in the fragment, so only the page's script can read it."""
    return render(request, "web/join.html")
