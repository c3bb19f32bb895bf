"""Making reports, and reading them as a user sees them."""

from werdict import align
from werdict.evaluation.systems import System, with_baseline
from werdict.reporting.html.page import render_page

READ_CELLS = """cards => cards.map(card => [...card.querySelectorAll(".cell")].map(cell => [
    cell.querySelector("del, ins")?.className ?? "hit",
    cell.querySelector(".said").textContent.trim(),
    cell.querySelector(".heard").textContent.trim(),
]))"""


def scored_report(references, hypotheses, ids=None, columns=None, **settings):
    """`hypotheses` is one system's list, or a dict of them."""
    by_name = hypotheses if isinstance(hypotheses, dict) else {"system": hypotheses}
    systems = [
        System(name, align(references, texts, **settings), ids, columns or {})
        for name, texts in by_name.items()
    ]
    return render_page(with_baseline(systems[0], systems), title=None, notes=[])


class ReportPage:
    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.locator("#loading, [aria-busy=true]").first.wait_for(state="detached")
        return self

    def texts(self, selector):
        return self.settle().page.locator(selector).all_text_contents()

    def ids(self, within="#list"):
        return self.texts(f"{within} .id")

    def cells(self, within="#list .utterance"):
        """For each match of `within`, its cells as [kind, reference, hypothesis]."""
        return self.settle().page.locator(within).evaluate_all(READ_CELLS)

    def ranking(self, name):
        return list(zip(self.texts(f"#{name} .words"), self.texts(f"#{name} .figure"), strict=True))

    def choose(self, control, option):
        self.page.locator("label", has=self.page.get_by_text(control, exact=True)).locator(
            "select"
        ).select_option(label=option)
        return self

    def search(self, query):
        self.page.get_by_role("searchbox").fill(query)
        return self

    def click(self, selector, text=None):
        self.page.locator(selector, has_text=text).first.click()
        return self

    def show_original(self):
        self.page.get_by_label("Original text").check()
        return self

    def overflows(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
