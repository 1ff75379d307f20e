"""What sepglow bench reports. No time is held to a bound."""

import json
from typing import Any

from pngtools import CommandTest, main


class Bench(CommandTest):
    def measure(self, name: str) -> Any:
        report = json.loads(self.sepglow(f"bench --json --case {name}").stdout)
        self.assertEqual(list(report["cases"]), [name])
        return report["cases"][name]

    def test_every_clock_has_the_plain_draws_beside_it(self) -> None:
        case = self.measure("small")
        for clock in ("ms", "thread_ms", "plain_ms", "plain_thread_ms"):
            self.assertGreater(case[clock], 0)
        self.assertEqual(case["gpu_ms"] is None, case["plain_gpu_ms"] is None)
        self.assertGreaterEqual(case["frames_in_flight"], 1)

    def test_an_idle_gl_counts_the_bytes_that_it_is_given(self) -> None:
        case = self.measure("game-cpu-10000")
        self.assertEqual((case["items"], case["passes"]), (10000, 0))
        self.assertGreater(case["uploaded_bytes"], 24 * case["items"])  # at least the transforms

    def test_characters_share_their_passes(self) -> None:
        case = self.measure("characters")
        self.assertEqual(case["items"], 1200)
        self.assertIn(case["draw_calls"] - 100, range(2, 31))  # besides the host's own

    def test_a_cold_frame_reports_from_its_own_processes(self) -> None:
        case = self.measure("first-frame-cold")
        self.assertEqual(case["runs"], 3)
        self.assertGreater(case["programs"], 2)
        self.assertGreater(case["passes"], 0)

    def test_a_case_on_the_cpu_names_no_renderer(self) -> None:
        report = json.loads(self.sepglow("bench --json --case pixels-128").stdout)
        case = report["cases"]["pixels-128"]
        self.assertEqual(report["renderer"], "")
        self.assertEqual((case["pixels"], case["plain_pixels"]), (160**2, 1056**2))
        self.assertGreater(case["thread_ms"], 0)
        self.assertGreater(case["plain_thread_ms"], 0)

    def test_a_repaint_takes_at_most_half_the_passes_of_a_bake(self) -> None:
        bake, repaint = self.measure("gold-bake"), self.measure("gold-repaint")
        self.assertIn(repaint["passes"], range(1, bake["passes"] // 2 + 1))

    def test_stacks_in_their_own_colours_share_a_draw_call(self) -> None:
        case = self.measure("game-stacks")
        self.assertEqual((case["items"], case["passes"], case["draw_calls"]), (1000, 0, 1))

    def test_a_first_style_counts_its_programs(self) -> None:
        for name in ("gold-first", "filter-first"):
            self.assertGreater(self.measure(name)["programs"], 2)


if __name__ == "__main__":
    main()
