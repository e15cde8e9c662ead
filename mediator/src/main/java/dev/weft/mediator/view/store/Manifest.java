package dev.weft.mediator.view.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.hash.Hashing;
import dev.weft.mediator.workspace.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * One complete state of a view.
 *
 * @param builtAt when its rows were last written, as ISO 8601 has it
 */
record Manifest(List<Column> columns, Bag rows, String builtAt, String builtFrom, Upkeep upkeep) {
    static final String FILE = "manifest";

    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .setVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE);

    record Column(String name, StoredType type) {}

    /** The folder's manifest, unless it has none, or one that is damaged or of another release. */
    static Optional<Manifest> read(Path folder) {
        try {
            String text = Files.readString(folder.resolve(FILE));
            String json = StringUtils.substringAfter(text, "\n");
            return text.equals(sealed(json)) ? Optional.of(JSON.readValue(json, Manifest.class)) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    void write(Path folder) {
        WholeFile.writeToCache(
                folder.resolve(FILE), part -> Files.writeString(part, sealed(JSON.writeValueAsString(this))));
    }

    Stream<Part> files() {
        return Stream.concat(Stream.of(rows), upkeep.bags().stream())
                .flatMap(Bag::files)
                .distinct();
    }

    private static String sealed(String json) {
        return Hashing.sha256().hashString(json, UTF_8) + "\n" + json;
    }
}
