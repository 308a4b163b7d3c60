package org.vaultwright.core.imports.hop;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.run.Failure;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Finds and parses Hop's files. */
final class HopFiles {
    private static final int MEGABYTES = 16;
    private static final int NESTING = 32;
    private static final int OPENING = 256;
    private static final String TOO_DEEP = "It nests deeper than " + NESTING + " levels.";

    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(NESTING).build())
            .build());

    private HopFiles() {}

    /** Hop's models have the endings of ours, and are XML. */
    static boolean isModel(Path file) throws IOException {
        if (Layer.of(file).isEmpty() || !Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return new String(bytes.readNBytes(OPENING), StandardCharsets.ISO_8859_1).matches("(?s)[^!-~]*<(?!<).*");
        }
    }

    /** The files in and below a folder, less those in hidden folders. */
    static List<Path> below(Path folder) throws IOException {
        Set<Path> files = new TreeSet<>();
        if (Files.isDirectory(folder)) {
            Path start = folder.resolve(".");
            Files.walkFileTree(start, new SimpleFileVisitor<Path>() {
                @Override
                public FileVisitResult preVisitDirectory(Path each, BasicFileAttributes attributes) {
                    boolean hidden = !each.equals(start)
                            && String.valueOf(each.getFileName()).startsWith(".");
                    return hidden ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
                }

                @Override
                public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                    if (Files.isRegularFile(file)) {
                        files.add(file.normalize());
                    }
                    return FileVisitResult.CONTINUE;
                }
            });
        }
        return List.copyOf(files);
    }

    /** A file with a document type is refused, so no entity is ever resolved. */
    static HopNode xml(Path file) throws IOException {
        Elements elements = new Elements();
        try (InputStream bytes = open(file)) {
            SAXParserFactory parsers = SAXParserFactory.newDefaultInstance();
            parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            parsers.newSAXParser().parse(bytes, elements);
        } catch (SAXParseException e) {
            String reason = String.valueOf(e.getMessage());
            throw unreadable(
                    file + ":" + e.getLineNumber(),
                    reason.contains("DOCTYPE") ? "It has a DOCTYPE, which Hop doesn't write. Remove that." : reason);
        } catch (SAXException | ParserConfigurationException e) {
            throw unreadable(file, String.valueOf(e.getMessage()));
        }
        return elements.open.getFirst().children().get(0);
    }

    static HopNode json(Path file) throws IOException {
        try (InputStream bytes = open(file)) {
            HopNode root = new HopNode("");
            fill(root, JSON.readTree(bytes));
            return root;
        } catch (StreamConstraintsException e) {
            throw unreadable(file, TOO_DEEP);
        } catch (JsonProcessingException e) {
            // The parser's own words quote the text, which may be a password.
            throw unreadable(file + ":" + e.getLocation().getLineNr(), "It isn't JSON.");
        }
    }

    private static void fill(HopNode node, JsonNode value) {
        if (value.isObject()) {
            value.properties().forEach(entry -> fill(node.add(entry.getKey()), entry.getValue()));
        } else if (value.isArray()) {
            value.forEach(item -> fill(node.add(HopNode.ITEM), item));
        } else if (!value.isNull()) {
            node.append(value.asText());
        }
    }

    private static InputStream open(Path file) throws IOException {
        if (Files.size(file) > MEGABYTES << 20) {
            throw unreadable(file, "It is larger than " + MEGABYTES + " MB.");
        }
        return Files.newInputStream(file);
    }

    private static Failure unreadable(Object place, String reason) {
        return new Failure(place + " can't be imported. " + reason);
    }

    private static final class Elements extends DefaultHandler {
        private final Deque<HopNode> open = new ArrayDeque<>(List.of(new HopNode("")));

        @Override
        public void startElement(String space, String local, String tag, Attributes attributes) throws SAXException {
            if (open.size() > NESTING) {
                throw new SAXException(TOO_DEEP);
            }
            open.push(open.getFirst().add(tag));
            for (int at = 0; at < attributes.getLength(); at++) {
                open.getFirst().add("@" + attributes.getQName(at)).append(attributes.getValue(at));
            }
        }

        @Override
        public void characters(char[] text, int start, int length) {
            open.getFirst().append(CharBuffer.wrap(text, start, length));
        }

        @Override
        public void endElement(String space, String local, String tag) {
            open.pop();
        }
    }
}
