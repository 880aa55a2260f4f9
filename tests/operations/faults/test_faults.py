from tests.operations.faults.night import play_through_faults


def test_no_hand_is_lost_or_doubled_while_every_part_is_killed(servers_folder):
    tally = play_through_faults(servers_folder, seed=1, rounds=1, table_count=3)
    assert tally["connections failed"], "no request met a dead web process"
    assert tally["batches found already stored"], "no reply was lost after its batch was stored"
    assert tally["results recorded at nights"], "no table played while organisers were at work"
