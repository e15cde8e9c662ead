package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "correct",
        description = "Mend one cell. The source stays as it is.",
        footer = "%nExample:%n  weft correct crm.customers 1257 region Baltics")
final class CorrectCommand extends ChangeCommand {
    @Parameters(index = "0", paramLabel = "TABLE", description = "The table, as source.table, or a view.")
    String table = "";

    @Parameters(
            index = "1",
            paramLabel = "ROW",
            description = "The row's key, as `weft errors` shows it. In a view: its id, or COLUMN=VALUE,...")
    String row = "";

    @Parameters(index = "2", paramLabel = "COLUMN", description = "The column's name.")
    String column = "";

    @Parameters(
            index = "3",
            paramLabel = "VALUE",
            description =
                    "The right value. NULL is none, and \"'NULL'\" that word. Put -- before a word that starts with -.")
    String value = "";

    @Override
    Result change(Weft weft) {
        String meant = value.equals("NULL") ? null : value.equals("'NULL'") ? "NULL" : value;
        return weft.correct(table, row, column, meant, cancellation());
    }
}
