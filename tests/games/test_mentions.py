import pytest
from django.utils import translation

from scorekeeper.games.mentions import mentions


@pytest.mark.parametrize(
    ("name", "note", "is_named"),
    [
        ("Анна", "у Анны был туз", True),
        ("Мария", "спор с Марией", True),
        ("Игорь", "отдали Игорю", True),
        ("Андрей Петров", "спор с Андреем Петровым", True),
        ("Слава", "играли на славу", False),
        ("Борис", "Борисов видел", False),
        # She is at the table too.
        ("Александр", "Александра сдавала", False),
        ("Александр", "спор с Александром", True),
        ("A (b)", "ask a (B)", True),
    ],
)
def test_a_russian_name_is_found_in_other_cases_unless_it_may_be_another_word(name, note, is_named):
    assert mentions([name], ["Александра"])(note) is is_named


@pytest.mark.parametrize(
    ("language", "name", "cases", "other_words"),
    [
        ("en", "ნინო", "ნინომ ნინოს ნინოსთან ნინოსთვის ნინოზე ნინოც ნინომაც", "ნინი ნინოწმინდა"),
        ("en", "გიორგი", "გიორგიმ გიორგის გიორგისგან გიორგისაც", "გიორგაძე გიორგობა"),
        ("en", "დავითი", "დავით დავითმა დავითს დავითის დავითთან დავითისთვის", "დავითაშვილი"),
        ("en", "თამარ", "თამარი თამარმა თამარს თამარზე", "თამარა"),
        ("en", "ბერიძე", "ბერიძემ ბერიძეს ბერიძის ბერიძესთან", "ბერი"),
        ("en", "ანი", "ანიმ ანის", "ან ანა"),
        ("pl", "Anna", "Anny Annie Annę Anną Anno", "Ann Annały"),
        ("pl", "Kasia", "Kasi Kasię Kasią Kasiu", "Kasa"),
        ("pl", "Maja", "Mai Maję", "mai Maj"),
        ("pl", "Agnieszka", "Agnieszki Agnieszce", ""),
        ("pl", "Marta", "Marty Marcie", "Marcin"),
        ("pl", "Barbara", "Barbarze", ""),
        ("pl", "Kowalska", "Kowalskiej Kowalską", "Kowal"),
        ("pl", "Jan", "Jana Janowi Janem Janie", "Janina Janusz"),
        ("pl", "Piotr", "Piotra Piotrze", "Piotrowski"),
        ("pl", "Robert", "Robercie Robertem", ""),
        ("pl", "Marek", "Marka Markowi Markiem Marku", "marka Maria"),
        ("pl", "Paweł", "Pawła Pawłowi Pawłem Pawle", ""),
        ("pl", "Jerzy", "Jerzego Jerzemu Jerzym", ""),
        ("pl", "Kowalski", "Kowalskiego Kowalskim", "Kowalska"),
        ("en", "Paul", "", "Paula Paulie"),
    ],
)
def test_georgian_and_polish_names_are_found_in_their_cases(language, name, cases, other_words):
    with translation.override(language):
        is_named = mentions([name])
    assert list(filter(is_named, f"{cases} {other_words}".split())) == cases.split()


def test_a_note_in_polish_is_read_as_polish_whoever_asks():
    assert mentions(["Jan Nowak"])("spór z Janem Nowakiem o damę")
    assert not mentions(["Jan"], ["Jana"])("Jana rozdała")
