package nativemem.render;

import freemarker.template.ObjectWrapper;
import freemarker.template.SimpleHash;
import freemarker.template.SimpleNumber;
import freemarker.template.SimpleScalar;
import freemarker.template.SimpleSequence;
import freemarker.template.TemplateBooleanModel;
import freemarker.template.TemplateHashModel;
import freemarker.template.TemplateModel;
import freemarker.template.TemplateModelException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Shows view records to templates as plain data. FreeMarker's own wrapper would let a template call
 * any Java method, and its bean introspection is slow to start.
 */
final class ViewWrapper implements ObjectWrapper {
  @Override
  public @Nullable TemplateModel wrap(@Nullable Object value) throws TemplateModelException {
    if (value == null || value instanceof TemplateModel) {
      return (TemplateModel) value;
    }
    if (value instanceof String text) {
      return new SimpleScalar(text);
    }
    if (value instanceof Number number) {
      return new SimpleNumber(number);
    }
    if (value instanceof Boolean flag) {
      return flag ? TemplateBooleanModel.TRUE : TemplateBooleanModel.FALSE;
    }
    if (value instanceof List<?> list) {
      return new SimpleSequence(list, this);
    }
    if (value instanceof long[] numbers) {
      return new SimpleSequence(Arrays.asList(ArrayUtils.toObject(numbers)), this);
    }
    if (value instanceof Map<?, ?> map) {
      return new SimpleHash(map, this);
    }
    if (value instanceof Record view) {
      return new RecordModel(view);
    }
    throw new TemplateModelException("Not a view type: " + value.getClass());
  }

  /** A record's components by name. */
  private final class RecordModel implements TemplateHashModel {
    private final Record view;

    RecordModel(Record view) {
      this.view = view;
    }

    @Override
    public @Nullable TemplateModel get(String name) throws TemplateModelException {
      return wrap(Components.of(view).get(view, name));
    }

    @Override
    public boolean isEmpty() {
      return false;
    }
  }
}
