package dev.weft.adapters.files;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.inference.FileStamp;
import dev.weft.adapters.source.Selection;
import dev.weft.adapters.source.TableVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The files that make a table.
 *
 * @param parts the folder in or below which more of them may appear, if the table is made of parts
 */
record FileSet(TableName name, List<Member> members, Optional<Path> parts) {
    /**
     * @param relative its path from the source's folder
     * @param sheet its sheet in a workbook, or ""
     * @param selection the source's, with the other names by which a glob may mean this file
     */
    record Member(Path path, Path relative, FileKind kind, String sheet, Selection selection) {
        TableFile file(TableName table) {
            return new TableFile(table, path, sheet);
        }

        @Override
        public String toString() {
            return FileLocation.slashed(relative) + (sheet.isEmpty() ? "" : ", sheet " + sheet);
        }
    }

    FileSet named(String schema, String table) {
        return new FileSet(new TableName(name.source(), schema, table), members, parts);
    }

    TableVersion version(Member member) {
        try {
            return TableVersion.of(member + " " + FileStamp.of(member.path()));
        } catch (IOException e) {
            throw member.file(name).unreadable(e);
        }
    }

    TableVersion version() {
        Hasher all = Hashing.sha256().newHasher();
        members.forEach(member -> all.putUnencodedChars(version(member).token() + "\n"));
        return TableVersion.of(all.hash().toString());
    }
}
