from scorekeeper.web.chart import BOTTOM, LEFT, RIGHT, TOP, Series, plot


def test_one_point_is_no_chart():
    assert plot([Series("Anna", [0])]) is None
    assert plot([]) is None


def test_the_axis_runs_in_round_steps_from_the_lowest_total_to_the_goal():
    chart = plot([Series("Anna", [0, -120, 300])], goal=1000)
    assert [value for value, _height in chart.ticks] == [-200, 0, 200, 400, 600, 800, 1000]
    assert (chart.ticks[0][1], chart.goal) == (BOTTOM, TOP)


def test_a_line_that_never_moves_is_still_drawn():
    [curve] = plot([Series("Anna", [25.0, 25.0])]).curves
    assert curve.points == f"{LEFT},{BOTTOM} {RIGHT},{BOTTOM}"
