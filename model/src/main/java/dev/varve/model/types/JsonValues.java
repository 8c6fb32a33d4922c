package dev.varve.model.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import java.io.FilterWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes values as JSON. The spellings are part of the command line's contract. */
public final class JsonValues {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  /** Something that writes one JSON value. */
  @FunctionalInterface
  public interface Body {
    void writeTo(JsonGenerator out) throws IOException;
  }

  private JsonValues() {}

  /** It leaves the stream open, and escapes what a terminal would show in a misleading order. */
  public static JsonGenerator generator(OutputStream bytes) throws IOException {
    return JSON.createGenerator(
        new FilterWriter(new OutputStreamWriter(bytes, UTF_8)) {
          @Override
          public void write(char[] text, int offset, int length) throws IOException {
            out.write(ValueText.escapeDirection(new String(text, offset, length)));
          }
        });
  }

  public static String text(Body body) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      body.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  /** The same JSON on several lines, every number spelt as it was. */
  public static String indent(String json) {
    return text(
        out -> {
          out.setPrettyPrinter(
              new DefaultPrettyPrinter()
                  .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE));
          try (JsonParser in = JSON.createParser(json)) {
            for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
              if (token.isNumeric()) {
                out.writeNumber(in.getText());
              } else {
                out.copyCurrentEvent(in);
              }
            }
          }
        });
  }

  public static void writeRow(JsonGenerator out, List<Field> columns, List<?> row)
      throws IOException {
    out.writeStartObject();
    for (int i = 0; i < columns.size(); i++) {
      out.writeFieldName(columns.get(i).name());
      write(out, columns.get(i).type(), row.get(i));
    }
    out.writeEndObject();
  }

  public static void write(JsonGenerator out, DataType type, @Nullable Object value)
      throws IOException {
    if (value == null) {
      out.writeNull();
    } else if (type instanceof DataType.Struct struct) {
      writeRow(out, struct.fields(), (List<?>) value);
    } else if (value instanceof List<?> items) {
      writeItems(out, type, items);
    } else if (value instanceof Boolean flag) {
      out.writeBoolean(flag);
    } else if (type.is(DataType.Kind.VARIANT) || isJsonNumber(value)) {
      out.writeRawValue(ValueText.plain(type, value));
    } else {
      out.writeString(ValueText.plain(type, value));
    }
  }

  /** A flat value inside a variant, where a decimal is a number like any other. */
  public static void writeInVariant(JsonGenerator out, @Nullable Object value) throws IOException {
    if (value instanceof BigDecimal decimal) {
      out.writeNumber(decimal);
    } else {
      write(out, new DataType.Simple("scalar", DataType.Kind.UNKNOWN), value);
    }
  }

  private static boolean isJsonNumber(Object value) {
    return value instanceof Number number
        && !(value instanceof BigDecimal)
        && Double.isFinite(number.doubleValue());
  }

  private static void writeItems(JsonGenerator out, DataType type, List<?> items)
      throws IOException {
    out.writeStartArray();
    for (Object item : items) {
      if (type instanceof DataType.MapOf map) {
        out.writeStartObject();
        out.writeFieldName("key");
        write(out, map.key().type(), ((List<?>) item).get(0));
        out.writeFieldName("value");
        write(out, map.value().type(), ((List<?>) item).get(1));
        out.writeEndObject();
      } else {
        write(out, ((DataType.ListOf) type).element().type(), item);
      }
    }
    out.writeEndArray();
  }
}
