// The Library app in Swing. BUG names one fault to implant.
import java.awt.*;
import java.util.*;
import java.util.List;
import javax.swing.*;
import javax.swing.table.DefaultTableModel;

public class Library extends JFrame {
  static final String BUG = Objects.requireNonNullElse(System.getenv("BUG"), "");

  final List<String[]> books = new ArrayList<>(List.of(
      new String[] {"Pear", "3.20"}, new String[] {"Blue mug", "8.50"}, new String[] {"Apple", "1.10"}));
  final DefaultTableModel model = new DefaultTableModel(new String[] {"Title", "Price"}, 0);
  final JTable table = new JTable(model);
  final JTextField name = new JTextField(20);
  final JSpinner days = new JSpinner(new SpinnerNumberModel(BUG.equals("default") ? 41 : 14, 1, 60, 1));
  final JButton giveBack = new JButton("Return book");

  Library() {
    super("Library");
    JCheckBox reminders = new JCheckBox("Send reminders");
    reminders.addActionListener(event -> reminders.setSelected(reminders.isSelected() && !BUG.equals("tick")));
    JButton add = new JButton("Add");
    add.addActionListener(event -> addBook());
    JButton sort = new JButton(UIManager.getIcon("FileChooser.listViewIcon"));
    sort.setToolTipText("Sort by title");
    Comparator<String[]> byTitle = Comparator.comparing(book -> book[0]);
    sort.addActionListener(event -> change(() -> books.sort(BUG.equals("sort") ? byTitle.reversed() : byTitle)));
    giveBack.setEnabled(BUG.equals("early"));
    giveBack.addActionListener(event -> change(() -> books.remove(table.getSelectedRow())));
    table.setRowHeight(24);
    table.getSelectionModel().addListSelectionListener(event -> onSelect(event.getValueIsAdjusting()));
    table.setPreferredScrollableViewportSize(new Dimension(440, 150));

    Box content = Box.createVerticalBox();
    content.add(labelled("Name", name));
    content.add(labelled("Days", days));
    content.add(labelled("Shelf", new JComboBox<>(new String[] {"Fiction", "History", "Science"})));
    content.add(labelled("PIN", new JPasswordField("open-sesame", 12)));
    content.add(row(reminders));
    content.add(new JScrollPane(table));
    content.add(row(add, sort, giveBack));
    add(content);
    change(() -> {});
    pack();
  }

  static JPanel row(Component... parts) {
    JPanel row = new JPanel(new FlowLayout(FlowLayout.LEFT, 10, 6));
    for (Component part : parts) row.add(part);
    return row;
  }

  static JPanel labelled(String text, Component field) {
    JLabel label = new JLabel(text);
    label.setLabelFor(field);
    return row(label, field);
  }

  void change(Runnable edit) {
    edit.run();
    model.setRowCount(0);
    books.forEach(model::addRow);
  }

  void addBook() {
    String[] book = BUG.equals("swapped") ? new String[] {"5.00", name.getText()} : new String[] {name.getText(), "5.00"};
    change(() -> books.addAll(Collections.nCopies(BUG.equals("doubled") ? 2 : 1, book)));
    name.setText("");
    (BUG.equals("focus") ? table : name).requestFocusInWindow();
  }

  void onSelect(boolean isAdjusting) {
    int selected = table.getSelectedRow();
    giveBack.setEnabled(BUG.equals("early") || (selected >= 0 && !BUG.equals("never")));
    if (BUG.equals("row") && selected > 0 && !isAdjusting) table.setRowSelectionInterval(0, 0);
    if (!BUG.equals("covered") || selected < 0) return;
    JLabel toast = new JLabel("Syncing your library", SwingConstants.CENTER);
    toast.setOpaque(true);
    toast.setBackground(Color.DARK_GRAY);
    toast.setForeground(Color.WHITE);
    Rectangle place = SwingUtilities.convertRectangle(giveBack.getParent(), giveBack.getBounds(), getLayeredPane());
    place.grow(20, 4);
    toast.setBounds(place);
    getLayeredPane().add(toast, JLayeredPane.POPUP_LAYER);
  }

  public static void main(String[] args) {
    SwingUtilities.invokeLater(() -> new Library().setVisible(true));
  }
}
