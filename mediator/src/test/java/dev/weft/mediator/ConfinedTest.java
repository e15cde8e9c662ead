package dev.weft.mediator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfinedTest {
    private Path top;
    private Path home;
    private Path outside;

    @AutoClose
    private Weft owner;

    private Weft weft;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException, SQLException {
        top = folder;
        home = top.resolve("home");
        outside = top.resolve("home-not");
        for (Path place : List.of(home.resolve("data"), outside.resolve("deep"), outside)) {
            Files.writeString(Files.createDirectories(place).resolve("t.csv"), "id\n1\n");
            try (Connection db = DriverManager.getConnection("jdbc:sqlite:" + place.resolve("s.db"))) {
                db.createStatement().execute("CREATE TABLE t (id int)");
            }
        }
        Files.createSymbolicLink(home.resolve("door"), outside.resolve("deep"));
        owner = Weft.open(home);
        owner.sql("CREATE VIEW v AS SELECT 1", new Cancellation()).close();
        weft = owner.confined(List.of()).as("someone");
    }

    private static Result add(Weft to, String location) {
        return to.add("s", location, new Cancellation());
    }

    private void assertRefused(ThrowingCallable work) {
        assertThatThrownBy(work)
                .isInstanceOfSatisfying(
                        WeftException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.FORBIDDEN));
        assertThat(owner.sources(new Cancellation()).toList()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"data", "TOP/home/data/t.csv", "data/*.csv", "jdbc:sqlite:TOP/home/data/s.db"})
    void addsWhatLiesInTheWorkspace(String location) {
        assertThat(add(weft, location.replace("TOP", top.toString())).notes()).contains("Added s, with 1 table.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TOP/home-not",
                "TOP/absent.xyz",
                "TOP/*/t.csv",
                "../home-not/t.csv",
                "data/../../home-not",
                "door",
                "door/t.csv",
                "door/*.csv",
                ".",
                ".weft",
                ".weft/secrets",
                "history.db",
                "jdbc:sqlite:TOP/home-not/s.db",
                "jdbc:sqlite:TOP/home/door/../s.db",
                "jdbc:sqlite:file:TOP/home/history.db",
                "jdbc:sqlite:file://TOP/home/%2e%2e/home-not/s.db",
                "jdbc:sqlite:TOP/home/data/s.db?enable_load_extension=true",
                "jdbc:sqlite::memory:",
                "data/${PATH}"
            })
    void refusesWhatLeadsElsewhere(String location) {
        assertRefused(() -> add(weft, location.replace("TOP", top.toString())));
    }

    @Test
    void aFileUrlIsNoLocation() {
        assertThatThrownBy(() -> add(weft, outside.toUri().toString())).hasMessageContaining("A location is one of");
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.csv", "deep", "later.csv"})
    void refusesAFolderWithALinkThatLeadsOut(String target) throws IOException {
        Path inner = Files.createDirectories(home.resolve("data/inner"));
        Files.createSymbolicLink(inner.resolve("link.csv"), outside.resolve(target));
        assertRefused(() -> add(weft, "data"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgresql://u:p@HERE/d?socketFactory=a.B",
                "jdbc:postgresql://HERE/d?user=u&loggerFile=x",
                "postgresql://u:p@HERE/d?sslkey=x",
                "postgresql://u:p@HERE/d?sslmode=require&sslrootcert=x",
                "postgresql://u:p@HERE/d?options=-c%20a=b",
                "postgresql://u:${PATH}@HERE/d",
                "postgresql://u:%24%7BPATH%7D@HERE/d",
                "postgresql://u:p@HERE/${PATH}",
                "postgresql://HERE/d?password=p&pwd=%24%7BPATH%7D",
                "mongodb://HERE/d?authMechanism=MONGODB-X509",
                "mongodb://HERE/d?tls=false;authMechanism=GSSAPI",
                "mongodb://HERE,nothing.sock/d"
            })
    void refusesAnOptionOrReferenceWithoutConnecting(String url) throws IOException {
        try (ServerSocketChannel store = ServerSocketChannel.open()) {
            store.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                    .configureBlocking(false);
            assertRefused(() ->
                    add(weft, url.replace("HERE", "127.0.0.1:" + store.socket().getLocalPort())));
            assertThat(store.accept()).isNull();
        }
    }

    @Test
    void refusesToLendTheMachinesOwnPassword() throws IOException {
        Path passwords = Files.writeString(top.resolve("pgpass"), "*:*:*:*:secret\n");
        Files.setPosixFilePermissions(passwords, PosixFilePermissions.fromString("rw-------"));
        System.setProperty("org.postgresql.pgpassfile", passwords.toString());
        try {
            refusesAnOptionOrReferenceWithoutConnecting("postgresql://u@HERE/d");
        } finally {
            System.clearProperty("org.postgresql.pgpassfile");
        }
    }

    @Test
    void refusesAReferenceInAGlobAWritableSourceAndARestore() {
        assertRefused(
                () -> weft.add(SourceRequest.of("s", "data").withInclude(List.of("${PATH}")), new Cancellation()));
        assertRefused(() -> weft.add(SourceRequest.of("s", "data/s.db").withWritable(true), new Cancellation()));
        assertRefused(() -> weft.restore(top.resolve("backup.zip")));
    }

    @Test
    void rootsTakeThePlaceOfTheWorkspace() throws IOException {
        assertRefused(() -> add(owner.confined(List.of(outside)), "data"));
        add(owner.confined(List.of(outside)), "door").close();
        Files.writeString(home.resolve("weft.yaml"), "settings:\n  roots: [../home-not/deep]\n");
        assertRefused(() -> add(owner.confined(List.of()), outside.toString()));
        assertThat(add(owner.confined(List.of()), outside.resolve("deep").toString())
                        .notes())
                .contains("Added s, with 1 table.");
    }
}
