package dev.weft.adapters.sqlite;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.weft.adapters.source.Confinement;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Opens database files, by path or by {@code jdbc:sqlite:} URL. */
public final class SqliteProvider implements SourceProvider {
    private static final byte[] SIGNATURE = "SQLite format 3\0".getBytes(US_ASCII);
    private static final Pattern USUAL_NAME = Pattern.compile("(?i).*\\.(db|sqlite)3?");

    @Override
    public String kind() {
        return "sqlite";
    }

    @Override
    public String example() {
        return "a SQLite file";
    }

    @Override
    public boolean accepts(String location) {
        File file = new File(location);
        return location.startsWith(DatabaseFile.URL_START)
                || (file.isAbsolute()
                        && !file.isDirectory()
                        && (USUAL_NAME.matcher(file.getName()).matches() || (file.isFile() && hasSignature(file))));
    }

    private static boolean hasSignature(File file) {
        try (InputStream bytes = Files.newInputStream(file.toPath())) {
            return Arrays.equals(bytes.readNBytes(SIGNATURE.length), SIGNATURE);
        } catch (IOException unreadable) {
            return false;
        }
    }

    @Override
    public void check(SourceConfig config, Confinement confinement) {
        confinement.checkPath(new DatabaseFile(config).named());
        if (config.location().startsWith(DatabaseFile.URL_START)) {
            confinement.checkParameters(config.location(), List.of());
        }
    }

    @Override
    public Source open(SourceConfig config) {
        return new SqliteSource(config);
    }
}
