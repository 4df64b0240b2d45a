{# One GTK Builder window. #}
{% macro widget(class, hexpand=false) -%}
<child><object class="Gtk{{ class }}"><property name="visible">1</property><property name="hexpand">{{ hexpand }}</property>
{% for name, value in kwargs.items() %}<property name="{{ name }}">{{ value }}</property>{% endfor %}{{ caller() if caller is defined else "" }}</object></child>
{%- endmacro %}

{% macro row() %}{% set inside = caller() %}{% call widget("Box", spacing=between(4, 12)) %}{{ inside }}{% endcall %}{% endmacro %}
{% macro label(text, least=-1) %}{{ widget("Label", label=text, xalign=0, width_request=least) }}{% endmacro %}
{% macro icon() %}{{ widget("Image", icon_name=pick(*icons) ~ "-symbolic") }}{% endmacro %}

{% macro entry() %}{{ widget("Entry", true, text=w.value() if chance(0.8) else "", sensitive=chance(0.85), width_chars=6) }}{% endmacro %}
{% macro dropdown() %}{% call widget("ComboBoxText", chance(0.6), active=0, sensitive=chance(0.85)) %}<items><item>{{ w.caption() }}</item></items>{% endcall %}{% endmacro %}
{% macro toggle() %}{{ widget("Switch", active=chance(0.5), sensitive=chance(0.8), valign="center") }}{% endmacro %}
{% macro spinner() %}{{ widget("SpinButton", adjustment="number", sensitive=chance(0.85)) }}{% endmacro %}
{% macro slider() %}{{ widget("Scale", true, adjustment="number", draw_value=false) }}{% endmacro %}
{% macro progress() %}{{ widget("ProgressBar", true, fraction=between(5, 95) / 100, valign="center") }}{% endmacro %}
{% macro button() %}{% call widget("Button", label=w.action(), sensitive=chance(0.72)) %}
<style><class name="{{ pick('plain', 'plain', 'plain', 'suggested-action', 'destructive-action') }}"/></style>{% endcall %}{% endmacro %}

{% macro line() %}
{% set kind = pick("field", "field", "field", "field", "CheckButton", "CheckButton", "RadioButton", "buttons", "text") %}
{% call row() %}
  {% if kind == "field" %}{{ label(w.caption(), 120) }}{{ pick(entry, entry, entry, entry, dropdown, dropdown, toggle, toggle, spinner, slider, progress)() }}
  {% elif kind == "buttons" %}{% for _ in times(1, 3) %}{{ button() }}{% endfor %}
  {% elif kind == "text" %}{{ icon() }}{{ label(w.sentence(4)) }}
  {% else %}{% for _ in times(1, 2) %}{{ widget(kind, label=w.caption(), active=chance(0.5), sensitive=chance(0.8), draw_indicator=true, **({"group": "chosen"} if kind == "RadioButton" and chance(0.5) else {})) }}{% endfor %}{% endif %}
{% endcall %}
{% endmacro %}

<interface>
<object class="GtkAdjustment" id="number"><property name="upper">100</property><property name="value">{{ between(1, 99) }}</property></object>
<object class="GtkRadioButton" id="chosen"/>
<object class="GtkOffscreenWindow" id="window">
{% call widget("Box", orientation="vertical", spacing=6, width_request=width, height_request=height) %}
  {% call widget("MenuBar") %}{% for _ in times(3, 8) %}{{ widget("MenuItem", label=w.noun()) }}{% endfor %}{% endcall %}
  {% call widget("Box", spacing=14, margin=8) %}{% for _ in range(3) %}
    {% call widget("Box", true, orientation="vertical", spacing=8) %}{% for _ in range(3) %}
      {% call widget("Frame", label=w.caption()) %}{% call widget("Box", orientation="vertical", spacing=between(3, 8), margin=8) %}
        {% for _ in times(4, 7) %}{{ line() }}{% endfor %}
      {% endcall %}{% endcall %}
    {% endfor %}{% endcall %}
  {% endfor %}{% endcall %}
{% endcall %}
</object>
</interface>
