package dev.weft.adapters.files.xlsx;

import dev.weft.adapters.files.grid.GridEdit;
import dev.weft.adapters.write.Cell;
import dev.weft.adapters.write.WriteReport;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLEventFactory;
import javax.xml.stream.XMLEventReader;
import javax.xml.stream.XMLEventWriter;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.events.Attribute;
import javax.xml.stream.events.StartElement;
import javax.xml.stream.events.XMLEvent;

/** Copies the XML of a sheet, with new values in some cells. Those keep their style. */
final class SheetEditor {
    private static final XMLEventFactory EVENTS = XMLEventFactory.newDefaultFactory();
    private static final Pattern UNFIT =
            Pattern.compile("[\\x00-\\x08\\x0b-\\x1f\\ufffe\\uffff]|_(?=x\\p{XDigit}{4}_)");
    private static final int LONGEST_TEXT = 32_767;

    private final XMLEventReader in;
    private final XMLEventWriter out;
    private final List<NumberStyle> styles;
    private final WriteReport report;

    SheetEditor(InputStream from, OutputStream to, List<NumberStyle> styles, WriteReport report)
            throws XMLStreamException {
        this.in = Xml.factory().createXMLEventReader(from);
        this.out = XMLOutputFactory.newDefaultFactory().createXMLEventWriter(to, "UTF-8");
        this.styles = styles;
        this.report = report;
    }

    void copy(Map<Long, List<GridEdit>> byLine) throws XMLStreamException {
        long line = 0;
        while (in.hasNext()) {
            XMLEvent event = in.nextEvent();
            out.add(event.isStartDocument() ? EVENTS.createStartDocument("UTF-8", "1.0") : event);
            if (starts(event, "row")) {
                String number = attribute(event.asStartElement(), "r");
                line = Math.max(line + 1, number.isEmpty() ? 0 : Long.parseLong(number));
                copyCells(
                        event.asStartElement().getName(), line, new ArrayDeque<>(byLine.getOrDefault(line, List.of())));
            }
        }
        out.flush();
    }

    private void copyCells(QName row, long line, Deque<GridEdit> edits) throws XMLStreamException {
        for (int position = 0; ; ) {
            XMLEvent event = in.nextEvent();
            if (event.isCharacters()) {
                out.add(event);
                continue;
            }
            boolean isCell = starts(event, "c");
            position =
                    isCell ? SheetRows.position(attribute(event.asStartElement(), "r"), position) : Integer.MAX_VALUE;
            while (!edits.isEmpty() && edits.element().position() < position) {
                write(row, line, edits.remove(), "");
            }
            List<XMLEvent> element = rest(event);
            boolean hasFormula = element.stream().anyMatch(each -> starts(each, "f"));
            GridEdit edit = !edits.isEmpty() && edits.element().position() == position ? edits.remove() : null;
            if (hasFormula) {
                report.note(
                        "Formulas keep the values that they were saved with, until a spreadsheet works them out again.");
            }
            if (edit != null && hasFormula) {
                report.skip(edit.edit().update(), "its cell holds a formula; correct what that reads");
            }
            if (edit == null || hasFormula || !write(row, line, edit, attribute(event.asStartElement(), "s"))) {
                for (XMLEvent each : element) {
                    out.add(each);
                }
            }
            if (event.isEndElement()) {
                return;
            }
            position += isCell ? 1 : 0;
        }
    }

    /** The event, and if it starts an element all up to its end. */
    private List<XMLEvent> rest(XMLEvent first) throws XMLStreamException {
        List<XMLEvent> events = new ArrayList<>(List.of(first));
        for (int depth = first.isStartElement() ? 1 : 0; depth > 0; ) {
            XMLEvent event = in.nextEvent();
            events.add(event);
            depth += event.isStartElement() ? 1 : event.isEndElement() ? -1 : 0;
        }
        return events;
    }

    /** False if a sheet cannot hold the value. */
    private boolean write(QName row, long line, GridEdit edit, String style) throws XMLStreamException {
        Cell cell = edit.edit().to();
        String text = cell.text();
        if (text != null && text.length() > LONGEST_TEXT) {
            report.skip(edit.edit().update(), "a sheet's cell holds at most " + LONGEST_TEXT + " characters");
            return false;
        }
        start(row, "c");
        out.add(EVENTS.createAttribute("r", SheetRows.letters(edit.position()) + line));
        if (!style.isEmpty()) {
            out.add(EVENTS.createAttribute("s", style));
        }
        Optional<BigDecimal> number = text == null || cell.isText()
                ? Optional.empty()
                : NumberStyle.at(styles, style).store(cell);
        if (cell.value() instanceof Boolean flag) {
            out.add(EVENTS.createAttribute("t", "b"));
            element(row, "v", flag ? "1" : "0");
        } else if (number.isPresent()) {
            element(row, "v", number.get().toPlainString());
        } else if (text != null) {
            if (!cell.isText()) {
                report.note("A number or date that its cell's format cannot hold is written as text.");
            }
            out.add(EVENTS.createAttribute("t", "inlineStr"));
            start(row, "is");
            element(
                    row,
                    "t",
                    UNFIT.matcher(text)
                            .replaceAll(it -> String.format(
                                    Locale.ROOT, "_x%04X_", (int) it.group().charAt(0))));
            end(row, "is");
        }
        end(row, "c");
        return true;
    }

    private void element(QName row, String name, String text) throws XMLStreamException {
        start(row, name);
        if (!text.equals(text.strip())) {
            out.add(EVENTS.createAttribute("xml", XMLConstants.XML_NS_URI, "space", "preserve"));
        }
        out.add(EVENTS.createCharacters(text));
        end(row, name);
    }

    private void start(QName row, String name) throws XMLStreamException {
        out.add(EVENTS.createStartElement(row.getPrefix(), row.getNamespaceURI(), name));
    }

    private void end(QName row, String name) throws XMLStreamException {
        out.add(EVENTS.createEndElement(row.getPrefix(), row.getNamespaceURI(), name));
    }

    private static boolean starts(XMLEvent event, String name) {
        return event.isStartElement()
                && event.asStartElement().getName().getLocalPart().equals(name);
    }

    private static String attribute(StartElement element, String name) {
        Attribute attribute = element.getAttributeByName(new QName(name));
        return attribute == null ? "" : attribute.getValue();
    }
}
