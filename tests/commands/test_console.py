from batch.commands.console import print_table, say_wrapped


def test_a_table_fits_80_columns_and_keeps_its_numbers_and_the_ends_of_names(capsys):
    print_table(["file", "solver", "states"], [[f"levels/{'x' * 90}/7.xsb", "auto", 10**15]])
    _, row = capsys.readouterr().out.splitlines()
    assert len(row) == 80
    assert row.startswith("levels/x")
    assert row.endswith(f"x/7.xsb  auto    {10**15}")


def test_prose_wraps_but_an_indented_command_does_not(capsys):
    command = "  run" + " --flag" * 20
    say_wrapped(f"{'word ' * 20}\n{command}")
    assert capsys.readouterr().out.splitlines() == [
        "word " * 15 + "word",
        "word " * 3 + "word",
        command,
    ]
