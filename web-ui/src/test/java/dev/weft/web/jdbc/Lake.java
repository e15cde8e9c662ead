package dev.weft.web.jdbc;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A small workspace, and a way to read results, for the tests of JDBC. */
final class Lake {
    static final String ENDLESS = "SELECT a FROM generate_series(1, 100000) a, generate_series(1, 100000) b";

    private Lake() {}

    static Weft open(Path folder) throws IOException {
        Path lake = Files.createDirectory(folder.resolve("lake"));
        Files.writeString(
                lake.resolve("people.csv"),
                "id,Full Name,born,paid\n1,Zoë,2001-02-03,1.50\n2,O'Hara,1999-12-31,20.25\n");
        Files.writeString(lake.resolve("order_lines.csv"), "item,n\nbolt,1\n");
        Files.writeString(lake.resolve("order2lines.csv"), "item,n\nnut,2\n");
        Weft weft = Weft.open(folder.resolve("workspace"));
        weft.add("lake", lake.toString(), new Cancellation()).close();
        return weft;
    }

    static String url(int port, String serialization, String user, String token) {
        return "jdbc:avatica:remote:url=http://127.0.0.1:" + port + "/jdbc;serialization=" + serialization
                + ";authentication=BASIC;avatica_user=" + user + ";avatica_password=" + token;
    }

    /** Some columns of all rows, each row as one line. */
    static List<String> lines(ResultSet result, String... columns) throws SQLException {
        try (result) {
            List<String> lines = new ArrayList<>();
            while (result.next()) {
                StringJoiner line = new StringJoiner("|");
                for (String column : columns) {
                    line.add(result.getString(column));
                }
                lines.add(line.toString());
            }
            return lines;
        }
    }
}
