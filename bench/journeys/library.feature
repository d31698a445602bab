Feature: Library

  Scenario: Add a book
    Given I start "/usr/bin/python3 -B ../../test/e2e/library/gtk_library.py 3" with the window "Library"
    When I check "Send reminders"
    Then I should see "Reminders are on"
    When I type "Kettle" into "Name"
    Then the "Name" field should contain "Kettle"
    When I click the "Add" button
    Then I should see "5.00"
    When I uncheck "Send reminders"
    Then I should see "Reminders are off"
    When I type "Teapot" into "Name"
    Then the "Name" field should contain "Teapot"
