from explorer.host.codes import MOST_WAIT, Guesses, digest

RIGHT = digest("K7QM-3XPD")


def test_a_code_is_the_same_however_a_phone_types_it():
    assert digest(" k7qm 3xpd. ") == digest("Ｋ７ＱＭ–3XPD") == RIGHT != digest("K7QM-3XPB")


def heard(addresses, seconds=100):
    guesses = Guesses(RIGHT)
    tries = ((str(n), f"address {n % addresses}", n / 100) for n in range(100 * seconds))
    return sum(guesses.judge(*one)[0] is not None for one in tries)


def test_guessers_are_held_to_the_stated_rates():
    assert 200 <= heard(addresses=1) <= 225
    assert 2000 <= heard(addresses=1000) <= 2305


def test_a_class_behind_one_address_gets_in_though_everyone_mistypes():
    guesses = Guesses(RIGHT)
    for student in range(120):  # over a minute, each follows last week's link, mistypes, and gets it right
        now = student / 2
        answers = [guesses.judge(one, "campus", now) for one in ("last week", f"typo {student}", RIGHT)]
        assert [verdict for verdict, _ in answers] == [False, False, True]
        assert answers[-1][1] == 0


def test_the_right_code_waits_as_a_wrong_one_does_and_only_at_that_address():
    guesses = Guesses(RIGHT)
    for n in range(16):
        guesses.judge(str(n), "campus", 0)
    assert guesses.judge(RIGHT, "campus", 0) == (True, 3)
    assert guesses.judge("another", "campus", 0) == (False, 3)
    assert guesses.judge(RIGHT, "home", 0) == (True, 0)
    assert guesses.judge(RIGHT, "campus", MOST_WAIT) == (True, 0)
