package dev.weft.adapters.files.xlsx;

import static com.google.common.io.Files.simplifyPath;

import dev.weft.adapters.files.format.TableFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** What a workbook says outside its sheets: their names and places, its shared strings and its styles. */
final class Workbook {
    private final WorkbookZip archive;
    private final Map<String, Sheet> sheets = new LinkedHashMap<>();
    private final Collection<Link> links;
    private boolean from1904;
    private @Nullable List<String> strings;
    private @Nullable List<NumberStyle> styles;

    record Sheet(String name, String part, boolean hidden) {}

    private record Link(String type, String part) {}

    Workbook(WorkbookZip archive) throws IOException, XMLStreamException {
        this.archive = archive;
        String main = part(links(archive, "").values(), "officeDocument").orElse("xl/workbook.xml");
        Map<String, Link> byId = links(archive, main);
        this.links = byId.values();
        for (Xml xml = archive.held(main); xml.nextWithin(""); ) {
            if (xml.is("workbookPr")) {
                from1904 |= Set.of("1", "true").contains(xml.attribute("date1904"));
            } else if (xml.is("sheet")) {
                Link link = byId.get(xml.attribute("id"));
                if (link != null && link.type().endsWith("/worksheet")) {
                    boolean hidden = !Set.of("", "visible").contains(xml.attribute("state"));
                    sheets.put(xml.attribute("name"), new Sheet(xml.attribute("name"), link.part(), hidden));
                }
            }
        }
    }

    private static Map<String, Link> links(WorkbookZip archive, String part) throws IOException, XMLStreamException {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        Map<String, Link> links = new HashMap<>();
        for (Xml xml = archive.held(folder + "_rels/" + part.substring(folder.length()) + ".rels");
                xml.find("Relationship", ""); ) {
            String target = xml.attribute("Target");
            String path = simplifyPath(target.startsWith("/") ? target.substring(1) : folder + target);
            links.put(xml.attribute("Id"), new Link(xml.attribute("Type"), path));
        }
        return links;
    }

    private static Optional<String> part(Collection<Link> links, String type) {
        return links.stream()
                .filter(link -> link.type().endsWith("/" + type))
                .map(Link::part)
                .findFirst();
    }

    Map<String, Sheet> sheets() {
        return sheets;
    }

    /** A sheet's rows from their start, each filled up to this width. */
    SheetRows rows(TableFile file, Sheet sheet, int width) throws IOException, XMLStreamException {
        if (strings == null) {
            strings = readStrings();
        }
        return new SheetRows(file, archive.streamed(sheet.part(), Long.MAX_VALUE), strings, styles(), width);
    }

    private List<String> readStrings() throws IOException, XMLStreamException {
        List<String> shared = new ArrayList<>();
        Optional<String> part = part(links, "sharedStrings");
        if (part.isPresent()) {
            for (Xml xml = archive.held(part.get()); xml.find("si", ""); ) {
                shared.add(xml.richText());
            }
        }
        return shared;
    }

    /** The styles of cells, in the order in which cells count them. */
    List<NumberStyle> styles() throws IOException, XMLStreamException {
        if (styles == null) {
            styles = readStyles();
        }
        return styles;
    }

    private List<NumberStyle> readStyles() throws IOException, XMLStreamException {
        List<NumberStyle> found = new ArrayList<>();
        Optional<String> part = part(links, "styles");
        if (part.isEmpty()) {
            return found;
        }
        Map<String, String> codes = new HashMap<>();
        Map<String, NumberStyle> byId = new HashMap<>();
        for (Xml xml = archive.held(part.get()); xml.nextWithin("") && found.isEmpty(); ) {
            if (xml.is("numFmt")) {
                codes.put(xml.attribute("numFmtId"), xml.attribute("formatCode"));
            } else if (xml.is("cellXfs")) {
                while (xml.find("xf", "cellXfs")) {
                    found.add(byId.computeIfAbsent(
                            xml.attribute("numFmtId"),
                            id -> NumberStyle.of(codes.getOrDefault(id, NumberStyle.builtIn(id)), from1904)));
                }
            }
        }
        return found;
    }
}
