package dev.wavesmith.info;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.wavesmith.check.report.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** Reports as JSON, for scripts. */
public final class InfoJson {
  private final JsonGenerator json;

  private InfoJson(JsonGenerator json) {
    this.json = json;
  }

  /** Writes one object, whose {@code functions} are the reports. */
  public static void write(List<FunctionReport> reports, OutputStream out) throws IOException {
    Json.writeList(out, "functions", reports, json -> new InfoJson(json)::function);
  }

  private void function(FunctionReport report) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", report.name);
    json.writeStringField("kind", report.kind);
    json.writeStringField("target", report.target().processorId());
    json.writeNumberField("waveSize", report.target().waveSize());
    json.writeNumberField("codeBytes", report.codeBytes);
    json.writeNumberField("undecodedWords", report.undecodedWords);
    json.writeObjectFieldStart("registers");
    if (report.resources != null) {
      registers("declared", report.resources.declared);
    }
    registers("used", report.used);
    registers("mostLive", report.mostLive());
    json.writeEndObject();
    if (report.resources != null) {
      resources(report.resources);
      arguments(report.arguments);
    }
    mix(report.mix);
    json.writeArrayFieldStart("loops");
    for (FunctionReport.LoopReport loop : report.loops) {
      json.writeStartObject();
      json.writeStringField("at", report.placeOf(loop.header()));
      json.writeNumberField("depth", loop.depth());
      mix(loop.mix());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void registers(String name, Registers registers) throws IOException {
    json.writeObjectFieldStart(name);
    json.writeNumberField("vgprs", registers.vgprs());
    json.writeNumberField("agprs", registers.agprs());
    json.writeNumberField("sgprs", registers.sgprs());
    json.writeEndObject();
  }

  private void resources(Resources resources) throws IOException {
    json.writeNumberField("ldsBytes", resources.ldsBytes);
    json.writeNumberField("scratchBytes", resources.scratchBytes);
    json.writeBooleanField("dynamicStack", resources.hasDynamicStack);
    json.writeNumberField("minWorkgroupSize", resources.workgroup.min());
    json.writeNumberField("maxWorkgroupSize", resources.workgroup.max());
    json.writeObjectFieldStart("occupancy");
    json.writeNumberField("waves", resources.occupancy());
    json.writeNumberField("slots", resources.waveSlots);
    json.writeArrayFieldStart("limitedBy");
    for (String limiter : resources.limiters()) {
      json.writeString(limiter);
    }
    json.writeEndArray();
    json.writeObjectFieldStart("allowedBy");
    for (Map.Entry<String, Integer> limit : resources.wavesBy.entrySet()) {
      json.writeNumberField(limit.getKey(), limit.getValue());
    }
    json.writeEndObject();
    json.writeEndObject();
    json.writeNumberField("argumentBytes", resources.argumentBytes);
  }

  private void arguments(List<Argument> arguments) throws IOException {
    json.writeArrayFieldStart("arguments");
    for (Argument argument : arguments) {
      json.writeStartObject();
      json.writeNumberField("offset", argument.offset());
      json.writeNumberField("size", argument.size());
      textIfGiven("kind", argument.kind());
      textIfGiven("addressSpace", argument.addressSpace());
      textIfGiven("type", argument.type());
      textIfGiven("name", argument.name());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void textIfGiven(String name, String text) throws IOException {
    if (!text.isEmpty()) {
      json.writeStringField(name, text);
    }
  }

  private void mix(Mix mix) throws IOException {
    json.writeObjectFieldStart("instructions");
    json.writeNumberField("total", mix.total());
    for (Mix.Kind kind : Mix.Kind.ALL) {
      json.writeNumberField(kind.label(), mix.count(kind));
    }
    json.writeEndObject();
  }
}
