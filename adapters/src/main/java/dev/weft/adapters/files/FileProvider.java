package dev.weft.adapters.files;

import dev.weft.adapters.files.text.TextFormat;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import java.io.File;

/** Opens folders and delimited files. */
public final class FileProvider implements SourceProvider {
    @Override
    public String kind() {
        return "files";
    }

    @Override
    public String example() {
        return "a folder of CSV files, a CSV file";
    }

    @Override
    public boolean accepts(String location) {
        File file = new File(location);
        // A folder that has gone is still claimed, so that its user hears that it has gone.
        boolean lostFolder = !file.exists() && !file.getName().contains(".");
        return file.isAbsolute() && (file.isDirectory() || lostFolder || TableFiles.isReadable(file.getName()));
    }

    @Override
    public Source open(SourceConfig config) {
        return new FileSource<>(config, new TextFormat(config));
    }
}
