package dev.weft.adapters.files.format;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * A file that holds a table or a part of one, and messages that name it.
 *
 * @param sheet the table's sheet in a workbook, or ""
 */
public record TableFile(TableName table, Path path, String sheet) {
    private static final int BUFFER_BYTES = 64 * 1024;

    private static final TableName NO_TABLE = TableName.of("", "");

    /** A file that is read by itself, as no source's table. */
    public static TableFile alone(Path path) {
        return new TableFile(NO_TABLE, path, "");
    }

    public static boolean isPacked(String fileName) {
        return fileName.toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** The file's bytes, unpacked if it is a gzip. */
    public InputStream open() throws IOException {
        InputStream bytes = Files.newInputStream(path);
        try {
            return isPacked(path.toString()) ? new GZIPInputStream(bytes, BUFFER_BYTES) : bytes;
        } catch (IOException e) {
            bytes.close();
            throw e;
        }
    }

    public WeftException unreadable(String problem) {
        String place = sheet.isEmpty() ? path.toString() : path + ", sheet " + sheet;
        String what = table.equals(NO_TABLE) ? place : table + " (" + place + ")";
        return new WeftException(ErrorCode.UNREADABLE_FILE, "Cannot read " + what + ": " + problem);
    }

    public WeftException unreadable(long line, String problem) {
        return unreadable((sheet.isEmpty() ? "line " : "row ") + line + " " + problem);
    }

    public WeftException unreadable(IOException cause) {
        return unreadable(reason(cause));
    }

    public static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "it does not exist.";
        }
        if (cause instanceof CharacterCodingException) {
            return "it is not text in one encoding. Save it in UTF-8.";
        }
        if (cause instanceof ZipException || cause instanceof EOFException) {
            return "it is cut short or damaged, or not packed as its name says.";
        }
        return cause instanceof AccessDeniedException ? "permission denied." : cause.getMessage() + ".";
    }
}
