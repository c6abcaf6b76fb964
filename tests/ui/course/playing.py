"""Playing the course and the drills through the driver."""

from busstur.coach.advice import odds_of
from busstur.odds.count_odds import count_odds
from busstur.training.count_slips import sums_of
from busstur.training.tasks import judge, options, solutions
from busstur.ui.kit.history import History


def progress_of(driver):
    return driver.app.visit.kept(History).progress


def give(driver, answer):
    while driver.html.select_one("[data-id=hide]"):
        driver.click("Hide")
    if choices := options(driver.page.task):
        driver.act(f".calls button:nth-child({choices.index(answer) + 1})")
    else:
        driver.submit(answer=answer)


def answer(driver, right=True):
    task = driver.page.task
    wrong = [each for each in options(task) or ("99", "0") if not judge(task, each).right]
    give(driver, solutions(task)[0] if right else wrong[0])


def play(driver, right=True):
    """Answer, and go on to the next task."""
    answer(driver, right)
    if driver.html.select_one(".after .verdict"):
        driver.act(".after button")


def finish(driver):
    while driver.page.task:
        play(driver)


def count_a_round(driver):
    """Play the counting round of today's practice without a fault."""
    driver.click("Deal the cards")
    table = driver.page.counting
    while not (played := table.round).score.finished:
        if played.wants_count:
            for number in sums_of(played.count, played.out):
                table.press(played, 0, number)
        else:
            odds = odds_of(played.ask, played.rules)
            known = odds if played.level == "keep" else count_odds(played.count, odds)
            table.call(played, known.best[0])
    driver.send(event="redraw", seen=10**6)
    driver.click("Go on")


def practise(driver, steps=99, right=True):
    """Go on with today's practice. Gives each hand that was asked, with its purpose."""
    asked = []
    for _ in range(steps):
        if driver.page.counting:
            count_a_round(driver)
        elif driver.page.task:
            asked.append((driver.page.purpose, driver.page.task))
            play(driver, right)
    return asked


def play_trainer(driver, hands=1):
    for _ in range(hands):
        driver.act(".calls button")
        driver.act(".after button")
