package dev.weft.web.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.web.api.DescribedApi.Reply;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes wrong in a request, and what comes out as a file. */
class RequestsAndFilesTest {
    private static final String FORM = "application/x-www-form-urlencoded";

    /** The first rows are wide, so that they are sent before the engine, which runs ahead, meets the error. */
    private static final String FAILS_LAST =
            "SELECT CASE WHEN n < 20000 THEN repeat('x', 200) END, 1 / (n - 1000000) FROM s.numbers";

    private static final String FORMULAS =
            "SELECT '=1+1' AS \"=a\", '+x' AS b, '-x' AS c, '@x' AS d, chr(9) || 'x' AS e,"
                    + " chr(13) || 'x' AS f, -1.5 AS g, NULL AS h, '' AS i";

    @TempDir
    static Path folder;

    @AutoClose
    private static Served served;

    private static DescribedApi api;

    @BeforeAll
    static void start() throws Exception {
        served = Served.in(folder);
        api = served.api();
        Files.writeString(folder.resolve("data/numbers.csv"), Served.lines("n", 1_000_000, Integer::toString));
    }

    @Test
    void aCallerCannotChooseAClusterOrScratchSchemaOfTheirOwn() throws Exception {
        for (Map.Entry<String, String> choice : Map.of("engine", "trino://me@engine.invalid", "scratch", "hive.mine")
                .entrySet()) {
            assertThat(api.post("/sql", Map.of("sql", "SELECT 1", choice.getKey(), choice.getValue()))
                            .response()
                            .statusCode())
                    .isEqualTo(403);
        }
        assertThat(api.post("/sql", Map.of("sql", "SELECT 1", "engine", "local"))
                        .response()
                        .statusCode())
                .isEqualTo(200);
    }

    @Test
    void parametersAreValues() throws Exception {
        List<Object> values = Arrays.asList("'; --", 2, new BigDecimal("0.10"), null);
        assertThat(api.post("/sql", Map.of("sql", "SELECT ?, ? + 1, ? * 2, ?", "parameters", values))
                        .response()
                        .body())
                .asString(StandardCharsets.UTF_8)
                .contains("[\"'; --\",3,0.20,null]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /errors?table=s.people&limt=3      | no parameter limt. /api/errors takes table, limit, format
            /errors?table=s.people&limit=1.5   | limit must be a whole number from 1
            /errors?table=a&limit=99999999999  | limit must be a whole number from 1
            /errors?table=                     | table is missing
            /errors?table=a&table=b            | table is given more than once
            /rules?violations=no               | violations must be true or false
            /tables?format=pdf                 | format must be one of csv, json, xlsx, parquet
            /paths?column=a&budget=NaN         | budget must be a number
            /paths?column=a&weights=size       | weights must be NAME=VALUE
            /review/ask?query=a&budget=0       | budget must be a number above 0
            /sql/download?sql=a&quality&explain | quality and explain do not go together
            /backup?file=/tmp/copy.zip         | no parameter file
            """)
    void aWrongParameterIsNamed(String url, String message) throws Exception {
        assertThat(api.send("GET", url, "", new byte[0]).refusal())
                .startsWith("400 INVALID_ARGUMENT")
                .contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /add           | {"name": "gone", "location": "gone.csv"}   | gone.csv
            /sql           | {"sql": "SELECT 1", "raw": "yes"}          | raw must be true or false
            /sql           | {"sql": "SELECT 1", "rwa": null}           | no parameter rwa
            /sql           | {"sql": "SELECT 1", "sql": "SELECT 2"}     | Duplicate field 'sql'
            /sql?sql=a     | {"sql": "SELECT 1"}                        | both in the URL and in the body
            /sql           | sql=SELECT 5 % 2                           | Write it as %25
            /sql           | sql=SELECT 'Z%FCrich'                      | not UTF-8
            /add           | postgresql://me:secret@db/crm              | not made of named parameters
            /profile       | {"source": "s"}                            | source must be a list of texts
            /correct       | {"table": "a", "row": "1", "column": "b"}  | value is missing
            /review/answer | ''                                         | Send the worksheet as the body
            /review/answer | a,b                                        | The worksheet is no worksheet
            /review/answer | {"answers": [{"question": "q", "anser": 1}]} | needs the member answer
            /review/answer | {"answers": [{"question": "q", "answer": 1}]} | The worksheet, line 2
            /run           | ''                                         | Send the script itself
            """)
    void aWrongBodyIsExplained(String url, String body, String message) throws Exception {
        assertThat(api.post(url, FORM, body).refusal())
                .startsWith("400 INVALID_ARGUMENT")
                .contains(message)
                .doesNotContain("secret", "weft-api");
    }

    @Test
    void anUploadThatCannotBeReadIsTheCallersMistake() throws Exception {
        assertThat(api.send("POST", "/review/answer", Response.XLSX, new byte[] {'P', 'K', 3, 4, 9})
                        .refusal())
                .startsWith("400 ")
                .doesNotContain("weft-api");
        assertThat(api.send("POST", "/run", Response.TEXT, new byte[] {'a', -1}).refusal())
                .contains("400", "not UTF-8");
        assertThat(api.post("/review/answer", "multipart/form-data; boundary=x", "--x--")
                        .refusal())
                .startsWith("415 ");
    }

    @Test
    void jsonMayBeginWithAByteOrderMark() throws Exception {
        assertThat(api.post("/sql", FORM, "\uFEFF{\"sql\": \"SELECT 1 AS n\"}").column("n"))
                .containsExactly("1");
    }

    @Test
    void aWorksheetComesBackAsItWentOut() throws Exception {
        Reply sheet = api.get("/review/ask", "query", "s.people", "budget", "1", "format", "xlsx")
                .ok();

        assertThat(api.send(
                                "POST",
                                "/review/answer",
                                Response.XLSX,
                                sheet.response().body())
                        .notes())
                .contains("has no answers");
    }

    @Test
    void noTextInACsvIsAFormula() throws Exception {
        assertThat(api.post("/sql/download", FORM, DescribedApi.encoded("sql", FORMULAS, "format", "csv"))
                        .text())
                .isEqualTo("'=a,b,c,d,e,f,g,h,i\n'=1+1,'+x,'-x,'@x,'\tx,\"'\rx\",-1.5,,\"\"\n");
    }

    @Test
    void noTextInASheetIsAFormula() throws Exception {
        Path file = Files.write(
                folder.resolve("a.xlsx"),
                api.get("/sql/download", "sql", FORMULAS).ok().response().body());

        try (ZipFile zip = new ZipFile(file.toFile())) {
            assertThat(zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml"))
                            .readAllBytes())
                    .asString(UTF_8)
                    .contains("<t>=1+1</t>", "<v>-1.5</v>")
                    .doesNotContain("<f>");
        }
    }

    @Test
    void parquetIsExact() throws Exception {
        Reply reply = api.get("/sql/download", "sql", "SELECT '=1+1' AS a, -1.50 AS b", "format", "parquet");
        Path file = Files.write(
                folder.resolve("back.parquet"), reply.ok().response().body());
        api.post("/add", Map.of("name", "p", "location", file.toString())).ok();

        assertThat(api.post("/sql", Map.of("sql", "SELECT * FROM p.back")).text())
                .contains("[[\"=1+1\",-1.50]]");
    }

    @Test
    void anyTextMakesASafeFileName() throws Exception {
        Reply reply =
                api.get("/sql/download", "sql", "SELECT 1", "format", "csv", "filename", "../Zürich\";\r\nA: b.CSV");

        assertThat(reply.header("Content-Disposition"))
                .isEqualTo("attachment; filename=\"_Z_rich____A_ b.csv\"; filename*=UTF-8''_Z%C3%BCrich____A_%20b.csv");
    }

    @Test
    void aFileHasItsNotesInAHeader() throws Exception {
        api.post("/correct", Map.of("table", "s.clients", "row", "1", "column", "city", "value", ""))
                .ok();

        Reply reply = api.get("/sql/download", "sql", "SELECT city FROM s.clients WHERE id = 1", "format", "csv");

        assertThat(reply.text()).isEqualTo("city\n\"\"\n");
        assertThat(reply.header("Weft-Notes")).startsWith("[\"").contains("correction");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json"})
    void textThatFailsMidwayBreaksOff(String format) {
        assertThatThrownBy(() -> api.get("/sql/download", "sql", FAILS_LAST, "format", format))
                .isInstanceOf(IOException.class);
    }

    /** Such a client would take the end of the connection for the end of the file. */
    @Test
    void aBrokenCsvShowsOnAConnectionThatIsNotKept() throws Exception {
        assertThat(failingCsv("HTTP/1.1"))
                .contains("Transfer-Encoding: chunked")
                .doesNotEndWith("\r\n0\r\n\r\n");
        assertThat(failingCsv("HTTP/1.0")).startsWith("HTTP/1.1 400").contains("BAD_VALUE");
    }

    /** The start and the end of what is sent. */
    private static String failingCsv(String protocol) throws IOException {
        try (Socket socket = new Socket(
                served.server().link().getHost(), served.server().link().getPort())) {
            String request = "GET /api/sql/download?" + DescribedApi.encoded("sql", FAILS_LAST, "format", "csv") + " "
                    + protocol + "\r\nHost: localhost\r\nAuthorization: Bearer full\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return StringUtils.abbreviateMiddle(
                    new String(socket.getInputStream().readAllBytes(), UTF_8), "...", 2_000);
        }
    }

    @Test
    void aFileThatFailsMidwayIsNotSent() throws Exception {
        Reply sheet = api.get(
                "/sql/download", "sql", "SELECT repeat('x', n) FROM s.numbers WHERE n IN (1, 40000) ORDER BY n");
        Reply parquet = api.get("/sql/download", "sql", FAILS_LAST, "format", "parquet");

        assertThat(sheet.refusal()).startsWith("400 LIMIT_EXCEEDED").contains("row 2");
        assertThat(parquet.refusal()).startsWith("400 BAD_VALUE");
        assertThat(parquet.header("Content-Disposition")).isEmpty();
    }

    @Test
    void aJobCanBeCancelled() throws Exception {
        String endless = "SELECT count(*) FROM s.numbers a, s.numbers b WHERE a.n % 7 + b.n % 5 = 99;";
        String job = "/jobs/"
                + api.post("/run?job=true", Response.TEXT, endless)
                        .json()
                        .get("id")
                        .asText();

        assertThat(api.get(job + "/result").refusal()).startsWith("409 NO_RESULT");
        assertThat(api.post(job + "/cancel?wait=20", Map.of())
                        .json()
                        .get("state")
                        .asText())
                .isEqualTo("cancelled");
        assertThat(api.get(job + "/result").refusal()).contains("409", "cancelled");
        assertThat(api.get("/jobs/none").refusal()).startsWith("404 ");
    }
}
