def test_undo_of_a_named_change_spares_a_later_one(harbor):
    promoted = harbor.call("memo.promote", id="fares-in-cents")["text"]
    proposed = harbor.call("memo/write", type="fact", conclusion="Gates open at six", id="gates")["text"]
    assert harbor.refused("memo.undo", change=promoted).reason == "changed-since"
    harbor.call("memo.undo", change=proposed)
    harbor.call("memo.undo", change=promoted)
    assert "memory/inbox/fares-in-cents.md" in harbor.files()
