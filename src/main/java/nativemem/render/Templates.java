package nativemem.render;

import freemarker.cache.ClassTemplateLoader;
import freemarker.cache.FileTemplateLoader;
import freemarker.cache.MultiTemplateLoader;
import freemarker.cache.TemplateLoader;
import freemarker.core.ParseException;
import freemarker.core.TemplateClassResolver;
import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Lays documents out with FreeMarker. The user's templates override ours, file by file. */
public final class Templates {
  private static final List<String> FOLDERS = List.of("markdown", "html");

  private final Configuration configuration = new Configuration(Configuration.VERSION_2_3_34);

  /** Ours alone. Shared, so that they can be parsed before anyone knows which are needed. */
  public static final Templates STANDARD = new Templates(null);

  public static Templates overriddenBy(Path userFolder) throws IOException {
    return new Templates(new FileTemplateLoader(userFolder.toFile(), true));
  }

  private Templates(@Nullable TemplateLoader users) {
    TemplateLoader ours = new ClassTemplateLoader(Templates.class, "/templates");
    configuration.setTemplateLoader(
        users == null ? ours : new MultiTemplateLoader(new TemplateLoader[] {users, ours}));
    configuration.setObjectWrapper(new ViewWrapper());
    configuration.setDefaultEncoding(StandardCharsets.UTF_8.name());
    configuration.setLocale(Locale.ROOT);
    configuration.setLocalizedLookup(false);
    configuration.setNumberFormat("c");
    configuration.setTemplateUpdateDelayMilliseconds(Long.MAX_VALUE);
    configuration.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
    configuration.setLogTemplateExceptions(false);
    configuration.setNewBuiltinClassResolver(TemplateClassResolver.ALLOWS_NOTHING_RESOLVER);
    for (TemplateFunction function : TemplateFunction.values()) {
      configuration.setSharedVariable(function.name().toLowerCase(Locale.ROOT), function);
    }
  }

  /** Whether a folder is laid out like ours, and so can override anything. */
  public static boolean canOverride(Path folder) {
    return FOLDERS.stream().anyMatch(name -> Files.isDirectory(folder.resolve(name)));
  }

  /** Parses templates ahead of their use. Any fault in one is reported when it is used. */
  public void preload(List<String> names) {
    try {
      for (String name : names) {
        configuration.getTemplate(name);
      }
    } catch (IOException e) {
      // Or FreeMarker would later report only that there had been an error.
      configuration.clearTemplateCache();
    }
  }

  /** Renders a view record or a map, whose entries become the template's variables. */
  public String render(String name, Object model) throws IOException {
    StringWriter text = new StringWriter();
    try {
      configuration.getTemplate(name).process(model, text);
    } catch (ParseException e) {
      throw fault(e.getTemplateName(), e.getLineNumber(), e.getEditorMessage());
    } catch (TemplateException e) {
      throw fault(e.getTemplateSourceName(), e.getLineNumber(), e.getMessageWithoutStackTop());
    }
    return text.toString();
  }

  private static IOException fault(String template, @Nullable Integer line, String message) {
    String cause = StringUtils.normalizeSpace(StringUtils.substringBefore(message, "\n----"));
    return new IOException(
        template
            + ", line "
            + line
            + ": "
            + StringUtils.abbreviate(cause, 300)
            + " Mend the template.");
  }
}
