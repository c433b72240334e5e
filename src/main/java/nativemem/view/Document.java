package nativemem.view;

/** The root of a view model. */
public interface Document {
  int SCHEMA_VERSION = 1;

  /** Names the template that lays it out. */
  String kind();
}
