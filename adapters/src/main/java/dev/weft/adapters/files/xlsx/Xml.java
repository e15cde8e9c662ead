package dev.weft.adapters.files.xlsx;

import static java.util.Objects.requireNonNullElse;

import java.io.BufferedInputStream;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Steps through one part of a workbook. Names count without their namespace, and no entity is resolved. */
final class Xml {
    private static final int LONGEST_TEXT = 16 * 1024 * 1024;
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final XMLStreamReader reader;

    /** Closing the archive closes the stream. */
    Xml(InputStream bytes) throws XMLStreamException {
        reader = factory().createXMLStreamReader(new BufferedInputStream(bytes));
    }

    static XMLInputFactory factory() {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty("jdk.xml.maxElementDepth", 100);
        // With no DTD, these would count only the likes of &amp;.
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        return factory;
    }

    /** Moves to the start of the next element at any depth. False at the end of the named one, or of the part. */
    boolean nextWithin(String parent) throws XMLStreamException {
        while (reader.hasNext()) {
            int event = reader.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
            if (event == XMLStreamConstants.END_ELEMENT && is(parent)) {
                return false;
            }
        }
        return false;
    }

    /** Moves to the start of the next element of this name, within the same bounds. */
    boolean find(String name, String parent) throws XMLStreamException {
        while (nextWithin(parent)) {
            if (is(name)) {
                return true;
            }
        }
        return false;
    }

    boolean is(String name) {
        return reader.getLocalName().equals(name);
    }

    /** The attribute's value, or "". */
    String attribute(String name) {
        return requireNonNullElse(reader.getAttributeValue(null, name), "");
    }

    /** The text of the current element, which has no children. */
    String text() throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        while (reader.next() != XMLStreamConstants.END_ELEMENT) {
            if (reader.isCharacters()) {
                text.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
                checkLength(text);
            }
        }
        return text.indexOf("_x") < 0
                ? text.toString()
                : ESCAPE.matcher(text)
                        .replaceAll(escape ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
    }

    /** The runs of the current string joined, without its guide to pronunciation. */
    String richText() throws XMLStreamException {
        String element = reader.getLocalName();
        StringBuilder text = new StringBuilder();
        while (nextWithin(element)) {
            if (is("rPh")) {
                find("", "rPh");
            } else if (is("t")) {
                checkLength(text.append(text()));
            }
        }
        return text.toString();
    }

    private static void checkLength(StringBuilder text) throws XMLStreamException {
        if (text.length() > LONGEST_TEXT) {
            throw new XMLStreamException("a cell has more than 16 million characters");
        }
    }
}
