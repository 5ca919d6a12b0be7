#include "app/window/export_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "widgets/paint/numbers.h"
#include "widgets/panels/cut_view.h"

namespace inkcad {
namespace {

struct Format {
  const char* name;
  const char* ending;
  Unit unit = Unit::Millimetre;
  bool r12 = false;
};

constexpr std::array<Format, 6> kFormats{{{"DXF in mm", "dxf"},
                                          {"DXF in inches", "dxf", Unit::Inch},
                                          {"DXF R12 in mm", "dxf", Unit::Millimetre, true},
                                          {"DXF R12 in inches", "dxf", Unit::Inch, true},
                                          {"SVG", "svg"},
                                          {"PDF", "pdf"}}};

/// Takes a point or a comma. Dropping the other locale's would turn 0.2 into 2.
class DecimalBox : public QDoubleSpinBox {
 public:
  QValidator::State validate(QString& input, int& position) const override {
    for (const QChar mark : {u'.', u','}) input.replace(mark, locale().decimalPoint());
    return QDoubleSpinBox::validate(input, position);
  }
};

QString findingsOf(const CutView& view) {
  QString text;
  if (const std::optional<KerfError>& refusal = view.report().refusal()) {
    text = ExportDialog::tr("<p style='color:%1'><b>Cannot be cut: %2.</b></p>")
               .arg(view.colourOf(Finding::Topic::OpenEnd).name(),
                    QString::fromUtf8(refusal->what()).toHtmlEscaped());
  }
  for (const Finding& finding : view.report().findings()) {
    const QString dot =
        QStringLiteral("<span style='color:%1'>●</span> ").arg(view.colourOf(finding.topic).name());
    text += QStringLiteral("<p>%1%2</p>")
                .arg(finding.topic == Finding::Topic::Summary ? QString() : dot,
                     QString::fromStdString(finding.words).toHtmlEscaped());
  }
  return text;
}

}  // namespace

QString CutChoice::ending() const { return QString::fromLatin1(kFormats.at(format).ending); }

ExportDialog::ExportDialog(const Drawing& drawing, Unit unit, const CutChoice& last, QWidget* parent)
    : QDialog(parent),
      unit_(unit),
      view_(new CutView(drawing)),
      extent_(new QLabel),
      findings_(new QLabel),
      format_(new QComboBox),
      kerf_(new DecimalBox),
      construction_(new QCheckBox(tr("Include &construction geometry"))),
      splinesAsArcs_(new QCheckBox(tr("Write &splines as arcs"))) {
  setWindowTitle(tr("Export for Cutting"));
  QFont large = font();
  large.setPointSizeF(1.5 * large.pointSizeF());
  extent_->setFont(large);
  extent_->setObjectName("extent");
  findings_->setObjectName("findings");
  findings_->setTextFormat(Qt::RichText);
  findings_->setWordWrap(true);
  findings_->setFixedWidth(44 *
                           fontMetrics().averageCharWidth());  // Or the picture would jump with the text.
  for (const Format& format : kFormats) format_->addItem(tr(format.name));
  format_->setCurrentIndex(last.format);
  kerf_->setDecimals(unit == Unit::Inch ? 4 : 3);
  kerf_->setRange(0, kWidestKerf / millimetresIn(unit));
  kerf_->setSingleStep(unit == Unit::Inch ? 0.001 : 0.01);
  kerf_->setSuffix(u' ' + unitText(unit));
  kerf_->setValue(last.options.kerf / millimetresIn(unit));
  kerf_->setToolTip(tr("The width of the cut. Outlines move out and holes in by half of it."));
  construction_->setChecked(last.options.construction);
  splinesAsArcs_->setChecked(last.options.splinesAsArcs);
  splinesAsArcs_->setToolTip(tr("For cutters that take no splines. Every outline is then one path."));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  accept_ = buttons->addButton(tr("&Export…"), QDialogButtonBox::AcceptRole);
  buttons->button(QDialogButtonBox::Cancel)->setIcon({});

  auto* form = new QFormLayout;
  form->addRow(tr("&Format"), format_);
  form->addRow(tr("&Kerf"), kerf_);
  form->addRow(construction_);
  form->addRow(splinesAsArcs_);
  form->setRowVisible(splinesAsArcs_,
                      std::ranges::any_of(drawing.sketch.primitives(), isSpline, &Primitive::shape));
  auto* side = new QVBoxLayout;
  side->addWidget(extent_);
  side->addWidget(findings_);
  side->addStretch();
  side->addLayout(form);
  side->addWidget(buttons);
  auto* both = new QHBoxLayout(this);
  both->addWidget(view_, 1);
  both->addLayout(side);
  resize(940, 560);
  accept_->setDefault(true);
  accept_->setFocus();

  connect(kerf_, &QDoubleSpinBox::valueChanged, this, &ExportDialog::refresh);
  connect(construction_, &QCheckBox::toggled, this, &ExportDialog::refresh);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  refresh();
}

CutChoice ExportDialog::choice() const {
  const Format& format = kFormats.at(format_->currentIndex());
  return {format_->currentIndex(),
          {kerf_->value() * millimetresIn(unit_), construction_->isChecked(), format.unit, format.r12,
           splinesAsArcs_->isChecked()}};
}

void ExportDialog::refresh() {
  view_->setOptions(choice().options);
  const std::optional<CutJob>& job = view_->report().job();
  const bool empty = job && job->contours.empty() && job->construction.empty();
  extent_->setText(!job ? tr("No cut with this kerf")
                        : (empty ? tr("Nothing to cut") : extentText(job->bounds(), unit_)));
  accept_->setEnabled(job && !empty);
  findings_->setText(findingsOf(*view_));
}

}  // namespace inkcad
